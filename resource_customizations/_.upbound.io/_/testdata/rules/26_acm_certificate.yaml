# want: Degraded
# says: Provider reports status: VALIDATION_TIMED_OUT
apiVersion: acm.aws.upbound.io/v1beta1
kind: Certificate
metadata:
  name: example
status:
  atProvider:
    status: VALIDATION_TIMED_OUT
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
