# want: Suspended
# says: Reconciliation is paused.
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'true'
  generation: 2
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    observedGeneration: 1
