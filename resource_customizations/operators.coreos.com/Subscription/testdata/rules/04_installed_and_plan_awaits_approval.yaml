# want: Healthy
# says: etcd.v1 is installed; install plan unknown for etcd.v1 awaits approval
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  conditions:
  - type: InstallPlanPending
    status: 'True'
    reason: RequiresApproval
