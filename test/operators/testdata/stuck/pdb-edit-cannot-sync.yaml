# want: Degraded
# age: 1440
# why: A day ago minAvailable 1 became maxUnavailable 1, which needs the scale of the Pods' owner, and a DaemonSet has none. Every eviction is blocked. A failed sync never advances observedGeneration, in the status or the condition, so the stale guard waits for ever.
# source: kubernetes/kubernetes pkg/controller/disruption/disruption.go (getExpectedPodCount, failSafe)
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: log-agent, namespace: nodes, generation: 2}
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: log-agent}}
status:
  observedGeneration: 1
  currentHealthy: 3
  desiredHealthy: 1
  expectedPods: 3
  disruptionsAllowed: 0
  conditions:
    - {type: DisruptionAllowed, status: "False", reason: SyncFailed, message: "daemonsets.apps does not implement the scale subresource", observedGeneration: 1, lastTransitionTime: "2026-03-02T10:00:00Z"}
