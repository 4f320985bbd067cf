# want: Healthy
# says: etcd.v1 is installed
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
  - type: InstallPlanMissing
    status: 'True'
    reason: ReferencedInstallPlanNotFound
  - type: InstallPlanFailed
    status: 'False'
