# want: Healthy
# says: etcd.v1 is installed; clusterserviceversion etcd.v0 exists and is not referenced by a subscription
# age: 0
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  channel: stable
  source: own
  sourceNamespace: olm
status:
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  lastUpdated: '2026-03-02T10:00:00Z'
  conditions:
  - type: BundleUnpacking
    status: 'True'
    reason: UnpackingInProgress
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: clusterserviceversion etcd.v0 exists and is not referenced by a subscription
