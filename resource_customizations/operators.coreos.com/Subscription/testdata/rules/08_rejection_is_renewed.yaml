# want: Degraded
# says: no operators found with name etcd.v0 in channel stable of package etcd in the catalog referenced by subscription example
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  managedFields:
  - manager: argocd-controller
    time: '2026-03-02T10:00:00Z'
    fieldsV1:
      f:spec: {}
  - manager: catalog
    time: '2026-12-01T00:00:00Z'
    fieldsV1:
      f:status: {}
spec:
  name: etcd
  channel: stable
  startingCSV: etcd.v0
  source: own
  sourceNamespace: olm
status:
  lastUpdated: '2026-12-01T00:00:00Z'
  conditions:
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found with name etcd.v0 in channel stable of package etcd in the catalog referenced by subscription example
