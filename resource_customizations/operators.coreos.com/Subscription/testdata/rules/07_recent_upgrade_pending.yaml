# want: Progressing
# says: Waiting for etcd.v2: UpgradePending; no operators found in package etcd in the catalog referenced by subscription example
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
  state: UpgradePending
  currentCSV: etcd.v2
  conditions:
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found in package etcd in the catalog referenced by subscription example
