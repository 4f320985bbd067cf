# want: Progressing
# says: Creating
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: Ready
    status: 'False'
    reason: Creating
  - type: Healthy
    status: 'True'
