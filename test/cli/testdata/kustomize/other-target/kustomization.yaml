resources: [argocd-cm.yaml, other.yaml]
patches:
  - target: {kind: ConfigMap, labelSelector: team=docs}
    patch: |
      - op: add
        path: /data/resource.customizations.health.example.com_Widget
        value: return {status = "Degraded", message = "from the patch"}
