# want: Healthy
# says: etcd.v1 is installed; unhealthy catalogs: olm/a, olm/b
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
      name: b
      namespace: olm
    healthy: false
  - catalogSourceRef:
      name: own
      namespace: olm
    healthy: true
  - catalogSourceRef:
      name: a
      namespace: olm
    healthy: false
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
  - type: Deprecated
    status: 'True'
