# want: Progressing
# says: cannot resolve references: role
# age: 0
apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
metadata:
  name: example
status:
  atProvider:
    status: CREATING
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcileError
    message: 'cannot resolve references: role'
