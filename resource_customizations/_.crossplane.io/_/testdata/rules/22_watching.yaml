# want: Healthy
# says: Resource is up-to-date.
apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: example
status:
  conditions:
  - type: Watching
    status: 'True'
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
