# want: Healthy
# says: etcd.v1 is installed; BundleUnpackFailed
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  catalogHealth:
  - catalogSourceRef:
      name: own
      namespace: olm
    healthy: true
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
  - type: BundleUnpackFailed
    status: 'True'
