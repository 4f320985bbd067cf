apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.app_Deployment: |
    return {status = "Healthy"}
