# want: Degraded
# why: Its image does not exist, so no node has a Pod that runs. The status holds only counts, and there is no deadline: only the metadata tells that they last changed a day ago.
# source: openkruise/kruise apis/apps/v1alpha1/daemonset_types.go
# age: 1440
apiVersion: apps.kruise.io/v1alpha1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: platform
  generation: 1
  creationTimestamp: "2026-03-02T10:00:00Z"
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
    - {manager: kruise-manager, operation: Update, subresource: status, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:status": {}}}
spec:
  selector:
    matchLabels: {app: node-agent}
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: {maxUnavailable: 1, partition: 0}
status:
  observedGeneration: 1
  desiredNumberScheduled: 4
  currentNumberScheduled: 4
  updatedNumberScheduled: 4
  numberMisscheduled: 0
  numberReady: 0
  numberUnavailable: 4
