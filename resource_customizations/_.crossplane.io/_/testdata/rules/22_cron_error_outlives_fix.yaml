# want: Healthy
# says: Resource is up-to-date.
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Scheduling
    status: 'True'
    observedGeneration: 2
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: bad schedule
    observedGeneration: 1
