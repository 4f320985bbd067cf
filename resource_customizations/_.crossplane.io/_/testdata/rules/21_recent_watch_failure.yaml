# want: Progressing
# says: no such kind
# age: 0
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
    lastTransitionTime: '2026-03-02T10:00:00Z'
