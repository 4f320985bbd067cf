# want: Progressing
# says: cannot create Operation
# age: 0
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: cannot create Operation
    lastTransitionTime: '2026-03-02T10:00:00Z'
