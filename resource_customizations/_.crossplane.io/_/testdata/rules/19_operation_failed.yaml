# want: Degraded
# says: failure limit reached
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: timeout
  - type: Succeeded
    status: 'False'
    message: failure limit reached
