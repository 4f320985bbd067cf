# want: Degraded
# why: Its executor names neither a runtime class nor an image, so the operator stops before it makes the Deployment. There is no deadline to miss, and no Pod to show the fault.
# source: spinframework/spin-operator internal/controller/spinapp_controller.go
# age: 1440
apiVersion: core.spinkube.dev/v1alpha1
kind: SpinApp
metadata:
  name: wishlist
  namespace: shop
  generation: 1
spec:
  image: shop/wishlist:0.9.0
  executor: company-shim
  replicas: 1
status:
  activeScheduler: company-shim
  readyReplicas: 0
  conditions:
    - type: Available
      status: Unknown
      reason: DeploymentNotFound
      message: "There is no Deployment"
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: Progressing
      status: Unknown
      reason: DeploymentNotFound
      message: "There is no Deployment"
      lastTransitionTime: "2026-03-02T10:00:00Z"
