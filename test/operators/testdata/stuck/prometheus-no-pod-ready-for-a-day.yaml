# want: Degraded
# why: Its only Pod crashes while it replays its log. The reason is that of a new Prometheus, but Available has been False for a day, and nothing is scraped.
# source: prometheus-operator/prometheus-operator pkg/operator/statefulset_reporter.go
# age: 1440
apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: main
  namespace: monitoring
  generation: 4
spec:
  replicas: 1
status:
  paused: false
  replicas: 1
  updatedReplicas: 1
  availableReplicas: 0
  unavailableReplicas: 1
  conditions:
    - type: Available
      status: "False"
      reason: NoPodReady
      message: "shard 0: pod prometheus-main-0: containers with unready status: [prometheus]"
      observedGeneration: 4
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: Reconciled
      status: "True"
      observedGeneration: 4
      lastTransitionTime: "2026-03-02T10:00:00Z"
