# want: Healthy
# why: RollingOut is True while any Machine is out of date, whatever the strategy. Under OnDelete none is replaced until someone deletes it. All three are available, and a StatefulSet under OnDelete is Healthy.
# source: kubernetes-sigs/cluster-api internal/controllers/machinedeployment/machinedeployment_status.go
# age: 1440
apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: east-metal
  namespace: fleet
  generation: 2
spec:
  clusterName: east
  replicas: 3
  rollout:
    strategy: {type: OnDelete}
status:
  observedGeneration: 2
  phase: Running
  replicas: 3
  readyReplicas: 3
  availableReplicas: 3
  upToDateReplicas: 0
  conditions:
    - type: Available
      status: "True"
      reason: Available
      message: ""
      observedGeneration: 2
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: RollingOut
      status: "True"
      reason: RollingOut
      message: "Three Machines have the old template"
      observedGeneration: 2
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: ScalingUp
      status: "False"
      reason: NotScalingUp
      message: ""
      observedGeneration: 2
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: ScalingDown
      status: "False"
      reason: NotScalingDown
      message: ""
      observedGeneration: 2
      lastTransitionTime: "2026-03-02T10:00:00Z"
