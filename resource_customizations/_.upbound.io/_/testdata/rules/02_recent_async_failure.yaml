# want: Progressing
# says: DependencyViolation
# age: 0
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
  deletionTimestamp: '2026-03-02T10:00:00Z'
status:
  conditions:
  - type: LastAsyncOperation
    status: 'False'
    reason: AsyncDeleteFailure
    message: DependencyViolation
