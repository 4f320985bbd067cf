# want: Progressing
# says: no such kind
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
    lastTransitionTime: '2200-01-01T00:00:00Z'
