# want: Progressing
# says: no valid version
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  name: example
status:
  conditions:
  - type: Resolved
    status: 'False'
    message: no valid version
    lastTransitionTime: '2200-01-01T00:00:00Z'
