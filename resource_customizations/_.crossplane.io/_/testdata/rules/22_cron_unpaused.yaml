# want: Healthy
# says: Resource is up-to-date.
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
status:
  conditions:
  - type: Scheduling
    status: 'True'
  - type: Synced
    status: 'False'
    reason: ReconcilePaused
