# want: Degraded
# says: Provider reports status: incompatible-option-group
apiVersion: rds.aws.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    status: incompatible-option-group
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
