# want: Degraded
# says: cannot unpack package: UNAUTHORIZED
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
  - type: Installed
    status: 'False'
    message: 'cannot unpack package: UNAUTHORIZED'
    lastTransitionTime: '2026-12-01T00:00:00Z'
