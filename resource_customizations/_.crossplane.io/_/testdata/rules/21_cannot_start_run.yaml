# want: Degraded
# says: cannot create Operation
# age: 60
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
    message: cannot create Operation
    observedGeneration: 2
