# want: Degraded
# age: 1440
# why: The Pods' owner has no scale subresource, so a percentage can never be worked out, and the budget has blocked every eviction for a day. It never synced, so it has no observedGeneration.
# source: kubernetes/kubernetes pkg/controller/disruption/disruption.go (getScaleController, failSafe)
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: renderers, namespace: shop, generation: 1, creationTimestamp: "2026-03-02T10:00:00Z"}
spec:
  minAvailable: 50%
  selector: {matchLabels: {app: renderer}}
status:
  currentHealthy: 0
  desiredHealthy: 0
  expectedPods: 0
  disruptionsAllowed: 0
  conditions:
    - {type: DisruptionAllowed, status: "False", reason: SyncFailed, message: "renderfarms.example.com does not implement the scale subresource", lastTransitionTime: "2026-03-02T10:00:00Z"}
