# want: Degraded
# why: A bad configuration makes every Pod exit. Red with no Pod ready is also how a Beat starts, and the status has no time: only the metadata tells that it last changed a day ago.
# source: elastic/cloud-on-k8s pkg/controller/beat/common/health.go
# age: 1440
apiVersion: beat.k8s.elastic.co/v1beta1
kind: Beat
metadata:
  name: logs
  namespace: logging
  generation: 1
  creationTimestamp: "2026-03-02T10:00:00Z"
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
    - {manager: elastic-operator, operation: Update, subresource: status, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:status": {}}}
spec:
  type: filebeat
  version: 8.17.0
  elasticsearchRef: {name: logs}
  daemonSet: {}
status:
  observedGeneration: 1
  health: red
  expectedNodes: 3
  elasticsearchAssociationStatus: Established
