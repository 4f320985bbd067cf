# want: Degraded
# says: Provider reports status: UNAVAILABLE
apiVersion: mwaa.aws.upbound.io/v1beta1
kind: Environment
metadata:
  name: example
status:
  atProvider:
    status: UNAVAILABLE
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
