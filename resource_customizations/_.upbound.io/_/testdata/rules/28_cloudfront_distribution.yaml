# want: Progressing
# says: Provider reports status: InProgress
apiVersion: cloudfront.aws.upbound.io/v1beta1
kind: Distribution
metadata:
  name: example
status:
  atProvider:
    status: InProgress
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
