# want: Degraded
# says: no valid version
# age: 60
apiVersion: pkg.crossplane.io/v1beta1
kind: Lock
metadata:
  name: example
status:
  conditions:
  - type: Resolved
    status: 'False'
    message: no valid version
