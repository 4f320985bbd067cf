# want: Degraded
# why: The check only marks a Machine, and leaves the repair to its owner. This one has no owner, so it stays down while RemediationAllowed is True. Only the metadata tells that the counts last changed a day ago.
# source: kubernetes-sigs/cluster-api internal/controllers/machinehealthcheck/machinehealthcheck_controller.go
# age: 1440
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineHealthCheck
metadata:
  name: east-gateway
  namespace: fleet
  generation: 1
  creationTimestamp: "2026-03-02T10:00:00Z"
  managedFields:
    - {manager: argocd-controller, operation: Update, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:spec": {}}}
    - {manager: manager, operation: Update, subresource: status, time: "2026-03-02T10:00:00Z", fieldsType: FieldsV1, fieldsV1: {"f:status": {}}}
spec:
  clusterName: east
  selector:
    matchLabels: {role: gateway}
status:
  observedGeneration: 1
  expectedMachines: 1
  currentHealthy: 0
  remediationsAllowed: 0
  targets: [east-gateway]
  conditions:
    - type: RemediationAllowed
      status: "True"
      reason: RemediationAllowed
      message: ""
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
