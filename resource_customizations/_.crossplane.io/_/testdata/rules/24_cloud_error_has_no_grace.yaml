# want: Degraded
# says: create failed: AccessDenied
# age: 0
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'create failed: AccessDenied'
    lastTransitionTime: '2026-03-02T10:00:00Z'
