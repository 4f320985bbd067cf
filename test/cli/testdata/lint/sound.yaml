apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  url: https://argocd.example.com
  resource.compareoptions: |
    ignoreAggregatedRoles: true
  resource.customizations: |
    # Two keys that cross, and the key that settles it.
    "*.example.com/Config":
      health.lua: |
        return {status = "Healthy"}
    "*.db.example.com/*": &database
      health.lua: |
        return {status = obj.status and "Healthy" or "Progressing"}
    "*.db.example.com/Config": *database
    "*/*":
      ignoreDifferences: |
        jsonPointers: [/spec/replicas]
    shop.example.com/Gadget:
      <<: *database
      health.lua.useOpenLibs: true
      health.lua: |
        print("judging " .. obj.metadata.name)
        return {status = "Healthy", message = string.upper(obj.spec.owner.name)}
  resource.customizations.health.apps_Deployment: |
    -- string.format is not used here.
    local os = require("os")
    local wanted = obj.spec.replicas
    local ready = obj.status and obj.status.readyReplicas or 0
    return {status = ready < wanted and "Progressing" or "Healthy", message = os.date("!%Y", 0)}
  resource.customizations.useOpenLibs.PersistentVolumeClaim: "true"
  resource.customizations.health.PersistentVolumeClaim: |
    return {status = "Healthy", message = ("%s"):format(obj.metadata.name)}
  resource.customizations.ignoreResourceUpdates.all: |
    jsonPointers: [/status]
