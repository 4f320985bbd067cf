# want: Healthy
# says: Resource is up-to-date.
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
status:
  conditions:
  - type: Succeeded
    status: 'True'
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: earlier attempt
