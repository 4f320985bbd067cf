# want: Progressing
# says: Deployment does not have minimum availability.
# age: 0
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: example
status:
  conditions:
  - type: Healthy
    status: 'False'
    message: Deployment does not have minimum availability.
    lastTransitionTime: '2026-03-02T10:00:00Z'
