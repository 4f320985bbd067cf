apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm}
data:
  resource.customizations: |
    "example.org/*": {health.lua: 'return {status = "Degraded", message = "by its group"}'}
    "*/XDatabase": {health.lua: 'return {status = "Healthy"}'}
