# want: Degraded
# says: Catalog olm/own not found: no operators found from catalog own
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
  catalogHealth:
  - catalogSourceRef:
      name: own
      namespace: other
    healthy: true
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found from catalog own
