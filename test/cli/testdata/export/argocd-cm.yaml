apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  resourceVersion: "12"
  annotations:
    example.com/owner: platform
    kubectl.kubernetes.io/last-applied-configuration: "{}"
data:
  admin.enabled: "false"
  ui.bannercontent: "yes"
  resource.customizations: |
    "*/Config":
      health.lua: "\treturn {status = 'Healthy', message = '*/Config: &a #b'}\n"
    "*.example.com/*":
      health.lua.useOpenLibs: true
      health.lua: |
        return {status = "Progressing", message = string.lower("*.EXAMPLE.COM/*")}
      ignoreDifferences: |
        jsonPointers: [/spec/size]
    "*.db.example.com/*":
      health.lua: |
        return {status = "Degraded", message = "*.db.example.com/*"}
    sql.db.example.com/Replica: &diff
      knownTypeFields:
        - {field: spec.template, type: core/v1/PodSpec}
    other.example.org/Thing: *diff
  resource.customizations.health.shop.example.com_Own: return {status = "Suspended"}
  resource.customizations.useOpenLibs.shop.example.com_Gadget: "false"
  resource.customizations.health.shop.example.com_Config: ""
