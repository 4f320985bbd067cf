# want: Degraded
# says: update failed
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Ready
    status: 'True'
    lastTransitionTime: '2026-03-02T11:00:00Z'
    observedGeneration: 1
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: update failed
    lastTransitionTime: '2026-03-02T09:00:00Z'
    observedGeneration: 2
