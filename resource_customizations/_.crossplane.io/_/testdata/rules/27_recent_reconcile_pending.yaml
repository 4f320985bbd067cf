# want: Progressing
# says: ReconcilePending
# age: 0
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcilePending
