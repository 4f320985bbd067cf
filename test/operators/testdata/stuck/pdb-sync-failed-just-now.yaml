# want: Progressing or Healthy
# age: 0
# why: A ReplicaSet was just deleted and its last Pod is still stopping. The controller cannot find that Pod's owner and says SyncFailed until the Pod has gone. The condition's time moves only when its status does, so a budget that already allowed no disruption keeps an old time.
# source: kubernetes/kubernetes pkg/controller/disruption/disruption.go (getExpectedScale, failSafe); argoproj/argo-rollouts#4270
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: ledger, namespace: shop, generation: 1}
spec:
  maxUnavailable: 25%
  selector: {matchLabels: {app: ledger}}
status:
  observedGeneration: 1
  currentHealthy: 4
  desiredHealthy: 3
  expectedPods: 4
  disruptionsAllowed: 0
  conditions:
    - {type: DisruptionAllowed, status: "False", reason: SyncFailed, message: 'found no controllers for pod "ledger-6c9d7-x2k4p"', observedGeneration: 1, lastTransitionTime: "2026-03-02T10:00:00Z"}
