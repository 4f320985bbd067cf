# want: Degraded
# says: observe failed: RequestID: 1a2b, queue "jobs" not found
# age: 0
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'observe failed: RequestID: 1a2b, queue "jobs" not found'
    lastTransitionTime: '2026-03-02T10:00:00Z'
