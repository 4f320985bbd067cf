# want: Healthy
# says: Resource is up-to-date.
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  annotations:
    crossplane.io/paused: 'True'
  generation: 2
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    observedGeneration: 0
  - type: Responsive
    status: 'False'
