# want: Degraded
# says: Upgrade to etcd.v2 failed
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  state: UpgradeFailed
  currentCSV: etcd.v2
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
