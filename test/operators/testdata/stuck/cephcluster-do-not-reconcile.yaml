# want: Healthy or Suspended
# why: With this label Rook drops every update event, so an edit is not observed until the label goes or the operator restarts. Ceph is well, and nothing is in progress.
# source: rook/rook pkg/operator/ceph/cluster/predicate.go
# age: 1440
apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: storage
  namespace: rook-ceph
  generation: 6
  labels: {do_not_reconcile: "true"}
spec:
  mon: {count: 3}
status:
  observedGeneration: 5
  phase: Ready
  state: Created
  message: "The cluster is up"
  ceph: {health: HEALTH_OK}
  conditions:
    - type: Ready
      status: "True"
      reason: ClusterCreated
      message: "The cluster is up"
      lastTransitionTime: "2026-03-02T10:00:00Z"
