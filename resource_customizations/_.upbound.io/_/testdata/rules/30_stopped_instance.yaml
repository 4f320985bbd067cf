# want: Healthy
# says: Resource is up-to-date.
apiVersion: ec2.aws.upbound.io/v1beta1
kind: Instance
metadata:
  name: example
status:
  atProvider:
    instanceState: stopped
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
