# want: Progressing
# says: Unpacking the bundle: UnpackingInProgress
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
