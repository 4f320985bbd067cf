# want: Progressing
# says: DependencyViolation
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
  deletionTimestamp: '2200-01-01T00:00:00Z'
status:
  conditions:
  - type: LastAsyncOperation
    status: 'False'
    reason: AsyncDeleteFailure
    message: DependencyViolation
