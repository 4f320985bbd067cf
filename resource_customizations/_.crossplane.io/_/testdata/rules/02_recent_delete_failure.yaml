# want: Progressing
# says: delete failed: DependencyViolation
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
  deletionTimestamp: '2200-01-01T00:00:00Z'
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'delete failed: DependencyViolation'
