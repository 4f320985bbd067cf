# want: Degraded
# says: no such kind
# age: 60
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: example
status:
  conditions:
  - type: Watching
    status: 'False'
    reason: WatchFailed
    message: no such kind
