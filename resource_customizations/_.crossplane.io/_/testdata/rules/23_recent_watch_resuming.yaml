# want: Progressing
# says: Provisioning ...
# age: 0
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: example
status:
  conditions:
  - type: Watching
    status: 'False'
    reason: WatchPaused
