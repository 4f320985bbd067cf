# want: Degraded
# says: Install failed: timed out
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
spec:
  approved: false
  clusterServiceVersionNames:
  - etcd.v1
  - backup.v2
status:
  phase: Failed
  message: timed out
  conditions:
  - type: Installed
    status: 'False'
    reason: InstallComponentFailed
    message: forbidden
