# want: Degraded
# says: connect failed: cannot get provider config
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
  deletionTimestamp: '2200-01-01T00:00:00Z'
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'connect failed: cannot get provider config'
    lastTransitionTime: '2200-01-01T00:00:00Z'
