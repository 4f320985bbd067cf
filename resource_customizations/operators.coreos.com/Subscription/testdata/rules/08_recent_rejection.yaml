# want: Progressing
# says: no operators found in channel stable of package etcd in the catalog referenced by subscription example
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
  lastUpdated: '2200-01-01T00:00:00Z'
  conditions:
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found in channel stable of package etcd in the catalog referenced by subscription example
