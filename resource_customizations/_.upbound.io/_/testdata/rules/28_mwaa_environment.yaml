# want: Progressing
# says: Provider reports status: ROLLING_BACK
apiVersion: mwaa.aws.upbound.io/v1beta1
kind: Environment
metadata:
  name: example
status:
  atProvider:
    status: ROLLING_BACK
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
