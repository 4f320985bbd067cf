# want: Degraded
# says: async update failed
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2026-03-02T11:00:00Z'
  - type: Synced
    status: 'True'
    lastTransitionTime: '2026-03-02T10:00:00Z'
  - type: LastAsyncOperation
    status: 'False'
    reason: AsyncUpdateFailure
    message: async update failed
    lastTransitionTime: '2026-03-02T10:00:00Z'
