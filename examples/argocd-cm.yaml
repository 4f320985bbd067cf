# Six wildcard keys that overlap, from the most specific to the least. Their order here makes no difference.
# Each script puts its key in the message, so that you can see which one won.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  labels:
    app.kubernetes.io/part-of: argocd
data:
  resource.customizations: |
    "*/ProviderConfigUsage":
      health.lua: |
        return {status = "Healthy", message = "judged by */ProviderConfigUsage: it has no state"}
    "*/ProviderConfig":
      health.lua: |
        return {status = "Healthy", message = "judged by */ProviderConfig: it only holds credentials"}
    "s3.aws.upbound.io/*":
      health.lua: |
        if obj.status and obj.status.atProvider and obj.status.atProvider.arn then
          return {status = "Healthy", message = "judged by s3.aws.upbound.io/*: it has an ARN"}
        end
        return {status = "Progressing", message = "judged by s3.aws.upbound.io/*: waiting for an ARN"}
    "*.aws.upbound.io/*":
      health.lua: |
        for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
          if condition.type == "Synced" then
            local status = condition.status == "True" and "Healthy" or "Degraded"
            return {status = status, message = "judged by *.aws.upbound.io/*: Synced is " .. condition.status}
          end
        end
        return {status = "Progressing", message = "judged by *.aws.upbound.io/*: not synced yet"}
    "*.upbound.io/*":
      health.lua: |
        for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
          if condition.type == "Ready" and condition.status == "True" then
            return {status = "Healthy", message = "judged by *.upbound.io/*: it is ready"}
          end
        end
        return {status = "Progressing", message = "judged by *.upbound.io/*: not ready yet"}
    "*/*":
      health.lua: |
        if obj.spec and obj.spec.paused then
          return {status = "Suspended", message = "judged by */*: it is paused"}
        end
        return {status = "Healthy", message = "judged by */*: it is not paused"}
