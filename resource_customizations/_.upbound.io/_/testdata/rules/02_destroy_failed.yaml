# want: Degraded
# says: DestroyFailure
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
  deletionTimestamp: '2026-03-02T10:00:00Z'
status:
  conditions:
  - type: LastAsyncOperation
    status: 'False'
    reason: DestroyFailure
