# want: Degraded
# why: A bad pipeline makes every Pod exit. Ready only says that the objects were applied, and a DaemonSet has no deadline. Only the metadata tells that the count last changed a day ago.
# source: open-telemetry/opentelemetry-operator internal/status/collector/handle.go
# age: 1440
apiVersion: opentelemetry.io/v1beta1
kind: OpenTelemetryCollector
metadata:
  name: nodes
  namespace: monitoring
  generation: 1
  creationTimestamp: "2026-03-02T10:00:00Z"
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
    - {manager: manager, operation: Update, subresource: status, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:status": {}}}
spec:
  mode: daemonset
status:
  version: 0.126.0
  observedGeneration: 1
  scale:
    replicas: 3
    statusReplicas: 0/3
  conditions:
    - type: Ready
      status: "True"
      reason: Reconciled
      message: "All objects are applied"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
