# want: Suspended
# says: Reconciliation is paused.
apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata:
  name: example
spec:
  managementPolicies: []
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: Available
  - type: Synced
    status: 'False'
    reason: ReconcilePaused
