# want: Degraded
# why: The second control plane Machine never joined, so the third is never made. The reason only compares two counts, and has no deadline. It has been so for a day.
# source: kubernetes-sigs/cluster-api controlplane/kubeadm/internal/controllers/status.go
# age: 1440
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata:
  name: west
  namespace: fleet
  generation: 2
spec:
  controlPlaneRef: {apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: west}
status:
  observedGeneration: 2
  phase: Provisioned
  infrastructureReady: true
  controlPlaneReady: true
  conditions:
    - type: Ready
      status: "False"
      severity: Warning
      reason: ScalingUp
      message: "The control plane has 2 of 3 replicas"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: ControlPlaneInitialized
      status: "True"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: ControlPlaneReady
      status: "False"
      severity: Warning
      reason: ScalingUp
      message: "The control plane has 2 of 3 replicas"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: InfrastructureReady
      status: "True"
      lastTransitionTime: "2026-03-02T10:00:00Z"
