# want: Progressing
# says: connect failed: ProviderConfig.aws.crossplane.io "default" not found
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'connect failed: ProviderConfig.aws.crossplane.io "default" not found'
    lastTransitionTime: '2200-01-01T00:00:00Z'
