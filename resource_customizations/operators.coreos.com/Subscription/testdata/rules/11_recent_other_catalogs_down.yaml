# want: Progressing
# says: Waiting for OLM to resolve etcd: unhealthy catalogs: olm/a, olm/b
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
  conditions:
  - type: CatalogSourcesUnhealthy
    status: 'True'
  - type: Deprecated
    status: 'True'
