# want: Degraded
# why: dependsOn has a misspelt name. A dependency that is absent or has failed gives the same reason as one that is starting, and is retried without end.
# source: fluxcd/kustomize-controller internal/controller/kustomization_controller.go
# age: 1440
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: checkout
  namespace: shop
  generation: 1
spec:
  interval: 10m
  prune: true
  dependsOn: [{name: datbase}]
  sourceRef: {kind: GitRepository, name: checkout}
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: "False"
      reason: DependencyNotReady
      message: "dependency 'shop/datbase' not found"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
