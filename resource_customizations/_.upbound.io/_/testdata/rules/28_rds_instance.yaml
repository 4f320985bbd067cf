# want: Progressing
# says: Provider reports status: rebooting
apiVersion: rds.aws.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    status: rebooting
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
