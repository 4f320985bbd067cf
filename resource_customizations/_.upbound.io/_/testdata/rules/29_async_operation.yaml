# want: Progressing
# says: An asynchronous operation is running.
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: AsyncOperation
    status: 'False'
    reason: Ongoing
