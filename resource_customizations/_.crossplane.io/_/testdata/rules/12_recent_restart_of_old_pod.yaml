# want: Progressing
# says: Deployment does not have minimum availability.
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
  managedFields:
  - manager: argocd-controller
    time: '2026-03-02T10:00:00Z'
    fieldsV1:
      f:spec: {}
  - manager: operator
    time: '2026-12-01T00:00:00Z'
    fieldsV1:
      f:status: {}
status:
  conditions:
  - type: Healthy
    status: 'False'
    message: Deployment does not have minimum availability.
    lastTransitionTime: '2026-12-01T00:00:00Z'
