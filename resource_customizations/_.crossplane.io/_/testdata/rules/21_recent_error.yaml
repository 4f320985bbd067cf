# want: Progressing
# says: cannot create Operation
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
    lastTransitionTime: '2200-01-01T00:00:00Z'
