resources: [argocd-cm.yaml]
patches:
  - patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: argocd-cm}
      data:
        $patch: replace
        resource.customizations: |
          example.com/*:
            health.lua: return {status = "Degraded", message = "from the patch"}
