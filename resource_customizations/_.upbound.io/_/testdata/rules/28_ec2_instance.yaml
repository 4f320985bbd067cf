# want: Progressing
# says: Provider reports instanceState: pending
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    instanceState: pending
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
