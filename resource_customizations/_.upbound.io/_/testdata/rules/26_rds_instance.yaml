# want: Degraded
# says: Provider reports status: storage-full
apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    status: storage-full
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
