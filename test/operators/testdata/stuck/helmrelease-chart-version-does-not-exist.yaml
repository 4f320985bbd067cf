# want: Degraded
# why: The repository has no such version, so the HelmChart never gets ready. That chart is made by Flux and is no resource of the Application, so only this condition can show the fault.
# source: fluxcd/helm-controller internal/controller/helmrelease_controller.go
# age: 1440
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: storefront
  namespace: shop
  generation: 1
spec:
  interval: 10m
  chart:
    spec:
      chart: storefront
      version: 41.0.0
      sourceRef: {kind: HelmRepository, name: company}
status:
  observedGeneration: -1
  helmChart: shop/shop-storefront
  conditions:
    - type: Reconciling
      status: "True"
      reason: Progressing
      message: "Checking what the release needs"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
    - type: Ready
      status: "False"
      reason: SourceNotReady
      message: "The HelmChart shop/shop-storefront is not ready: the index has no version 41.0.0 of storefront"
      observedGeneration: 1
      lastTransitionTime: "2026-03-02T10:00:00Z"
