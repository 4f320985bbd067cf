# want: Degraded
# why: The conditions are the Deployment's, whose deadline only runs during a rollout. This one finished, and then every Pod began to crash, so Progressing never turns False.
# source: spinframework/spin-operator internal/controller/spinapp_controller.go
# age: 1440
apiVersion: core.spinkube.dev/v1alpha1
kind: SpinApp
metadata:
  name: coupons
  namespace: shop
  generation: 1
spec:
  image: shop/coupons:1.4.0
  executor: containerd-shim-spin
  replicas: 2
status:
  activeScheduler: containerd-shim-spin
  readyReplicas: 0
  conditions:
    - type: Available
      status: "False"
      reason: MinimumReplicasUnavailable
      message: "Too few Pods are available"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: Progressing
      status: "True"
      reason: NewReplicaSetAvailable
      message: "The rollout is complete"
      lastTransitionTime: "2026-03-02T10:00:00Z"
