# want: Degraded
# says: Provider reports state: ERROR
apiVersion: eks.aws.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: example
status:
  atProvider:
    status: CREATING
    state: ERROR
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'cannot resolve references: x'
