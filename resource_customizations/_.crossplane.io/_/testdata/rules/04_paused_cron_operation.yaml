# want: Suspended
# says: Reconciliation is paused.
apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
status:
  conditions:
  - type: Scheduling
    status: 'True'
