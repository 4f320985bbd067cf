# want: Progressing
# says: Waiting for OLM to resolve etcd: no operators found from catalog own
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
