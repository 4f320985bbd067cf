# want: Degraded
# says: update failed
apiVersion: lambda.aws.upbound.io/v1beta1
kind: Function
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: update failed
