# want: Healthy
# says: etcd.v1 is installed; install plan install-a for etcd.v2 awaits approval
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
  currentCSV: etcd.v2
  installPlanRef:
    name: install-a
  conditions:
  - type: InstallPlanPending
    status: 'True'
    reason: RequiresApproval
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found in package etcd in the catalog referenced by subscription example-two
