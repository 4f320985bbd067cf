# want: Degraded
# why: Its GitRepository has a wrong URL, so it has never had an artifact. The controller retries without end, with the words that it also uses for a new source. Nothing was applied for a day.
# source: fluxcd/kustomize-controller internal/controller/kustomization_controller.go
# age: 1440
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: storefront
  namespace: shop
  generation: 1
spec:
  interval: 10m
  prune: true
  sourceRef: {kind: GitRepository, name: storefront}
status:
  observedGeneration: -1
  conditions:
    - type: Ready
      status: "False"
      reason: ArtifactFailed
      message: "Source artifact not found, retrying in 30s"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
