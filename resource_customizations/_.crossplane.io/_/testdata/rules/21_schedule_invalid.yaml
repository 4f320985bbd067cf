# want: Degraded
# says: ScheduleInvalid
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: other
  - type: Scheduling
    status: 'False'
    reason: ScheduleInvalid
