# want: Degraded
# why: While its health lease is out of date, Kyverno empties its webhooks, and the releases that say "Not ready yet" say so of every policy. This one has not been enforced for a day.
# source: kyverno/kyverno pkg/controllers/webhook/controller.go
# age: 1440
apiVersion: kyverno.io/v1
kind: ClusterPolicy
metadata:
  name: require-owner
  generation: 1
spec:
  validationFailureAction: Enforce
  rules:
    - name: owner-label
      match:
        any: [{resources: {kinds: [Namespace]}}]
      validate:
        pattern: {metadata: {labels: {owner: "?*"}}}
status:
  ready: false
  conditions:
    - type: Ready
      status: "False"
      reason: Failed
      message: "Not ready yet"
      lastTransitionTime: "2026-03-02T10:00:00Z"
