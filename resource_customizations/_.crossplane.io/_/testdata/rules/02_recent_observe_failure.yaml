# want: Progressing
# says: observe failed: timeout
# age: 0
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
  generation: 2
  deletionTimestamp: '2026-03-02T10:00:00Z'
status:
  conditions:
  - type: Synced
    status: 'False'
    message: 'observe failed: timeout'
