# want: Progressing
# says: Waiting for OLM to resolve the changed spec
# age: 0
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
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  lastUpdated: '2026-03-02T10:00:00Z'
  conditions:
  - type: ResolutionFailed
    status: 'True'
    reason: ConstraintsNotSatisfiable
    message: no operators found in channel unstable of package etcd in the catalog referenced by subscription example
