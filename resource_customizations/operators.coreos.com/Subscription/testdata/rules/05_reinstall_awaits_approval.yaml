# want: Progressing
# says: Install plan install-a for etcd.v1 awaits approval
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  state: UpgradePending
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  installPlanRef:
    name: install-a
  conditions:
  - type: InstallPlanPending
    status: 'True'
    reason: RequiresApproval
