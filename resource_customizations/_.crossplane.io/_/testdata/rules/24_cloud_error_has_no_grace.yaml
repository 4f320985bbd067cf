# want: Degraded
# says: create failed: AccessDenied
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'create failed: AccessDenied'
    lastTransitionTime: '2200-01-01T00:00:00Z'
