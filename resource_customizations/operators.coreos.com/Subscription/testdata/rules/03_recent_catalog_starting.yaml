# want: Progressing
# says: Catalog olm/own is unhealthy: no operators found from catalog own
# age: 0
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
    healthy: false
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found from catalog own
