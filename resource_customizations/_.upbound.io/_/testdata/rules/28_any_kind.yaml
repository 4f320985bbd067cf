# want: Progressing
# says: Provider reports status: UPDATING
apiVersion: eks.aws.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: example
status:
  atProvider:
    status: UPDATING
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: AsyncOperation
    status: 'False'
    reason: Ongoing
