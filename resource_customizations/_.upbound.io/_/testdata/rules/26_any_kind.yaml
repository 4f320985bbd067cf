# want: Degraded
# says: Provider reports status: CREATE_FAILED
apiVersion: eks.aws.upbound.io/v1beta1
kind: NodeGroup
metadata:
  name: example
status:
  atProvider:
    status: CREATE_FAILED
    state: ERROR
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
