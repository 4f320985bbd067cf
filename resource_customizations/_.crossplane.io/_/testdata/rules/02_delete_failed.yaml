# want: Degraded
# says: delete failed: BucketNotEmpty
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  deletionTimestamp: '2026-03-02T10:00:00Z'
status:
  conditions:
  - type: LastAsyncOperation
    status: 'False'
    reason: AsyncDeleteFailure
    message: older
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'delete failed: BucketNotEmpty'
