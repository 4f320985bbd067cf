# want: Progressing
# says: Waiting for the latest spec to be reconciled.
# age: 0
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: update failed
    observedGeneration: 1
