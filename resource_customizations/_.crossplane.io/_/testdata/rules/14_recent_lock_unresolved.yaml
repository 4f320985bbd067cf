# want: Progressing
# says: no valid version
# age: 0
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  name: example
status:
  conditions:
  - type: Resolved
    status: 'False'
    message: no valid version
    lastTransitionTime: '2026-03-02T10:00:00Z'
