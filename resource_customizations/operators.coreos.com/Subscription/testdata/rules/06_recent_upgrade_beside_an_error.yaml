# want: Progressing
# says: Installing etcd.v1: Installing; connection refused
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  name: example
  managedFields:
  - manager: argocd-controller
    time: '2026-03-02T10:00:00Z'
    fieldsV1:
      f:spec: {}
  - manager: operator
    time: '2026-12-01T00:00:00Z'
    fieldsV1:
      f:status: {}
spec:
  name: etcd
  source: own
  sourceNamespace: olm
status:
  state: AtLatestKnown
  installedCSV: etcd.v1
  currentCSV: etcd.v1
  conditions:
  - type: InstallPlanPending
    status: 'True'
    reason: Installing
    lastTransitionTime: '2026-12-01T00:00:00Z'
  - type: ResolutionFailed
    status: 'True'
    message: connection refused
