# want: Progressing
# says: Installing etcd.v1, backup.v2: forbidden
# age: 0
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  name: example
spec:
  approved: true
  clusterServiceVersionNames:
  - etcd.v1
  - backup.v2
status:
  phase: Installing
  conditions:
  - type: Installed
    status: 'False'
    reason: InstallComponentFailed
    message: forbidden
