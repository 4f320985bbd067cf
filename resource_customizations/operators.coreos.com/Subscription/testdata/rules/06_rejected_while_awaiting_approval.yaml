# want: Degraded
# says: Installing etcd.v2: RequiresApproval; no operators found in package etcd in the catalog referenced by subscription example
# age: 60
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
    message: no operators found in package etcd in the catalog referenced by subscription example
