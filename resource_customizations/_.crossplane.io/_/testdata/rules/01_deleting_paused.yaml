# want: Suspended
# says: Deletion is blocked: reconciliation is paused.
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  deletionTimestamp: '2026-03-02T10:00:00Z'
  annotations:
    crossplane.io/paused: 'true'
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'delete failed: denied'
