# want: Degraded
# says: update failed
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    lastTransitionTime: '2026-03-02T11:00:00Z'
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: update failed
    lastTransitionTime: '2026-03-02T09:00:00Z'
  - type: Synced
    status: Unknown
    lastTransitionTime: '2026-03-02T12:00:00Z'
