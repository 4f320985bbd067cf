# want: Degraded
# says: b
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: z
    lastTransitionTime: '2026-03-02T09:00:00Z'
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: b
    lastTransitionTime: '2026-03-02T10:00:00Z'
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: a
    lastTransitionTime: '2026-03-02T10:00:00Z'
