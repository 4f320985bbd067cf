apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations: |
    *.unquoted.example.com/*:
      health.lua: |
        return {status = "Healthy"
    "[a-z.example.com/*":
      health.lua: return {status = "Healthy"}
    shop.example.com/Misspelt:
      health.lau: return {status = "Healthy"}
      useOpenLibs: true
    shop.example.com/Indented:
      health.lua: return {status = "Healthy"}
     actions: none
    shop.example.com/QuotedFlag:
      health.lua.useOpenLibs: "true"
      health.lua: return {status = "Healthy"}
    shop.example.com/Library:
      health.lua: |
        local phase = obj.status.phase
        if phase:match("^Run") then
          return {status = "Healthy", message = tostring(math.floor(1.5))}
        end
    shop.example.com/Replaced:
      health.lua: return {status = "Healthy"}
    "*.flag.example.com/*":
      health.lua.useOpenLibs: true
    shop.example.com/v1/Versioned:
      health.lua: return {status = "Healthy"}
    "{a,b}.example.com/Covered":
      health.lua: return {status = "Healthy"}
    a.example.com/Covered:
      health.lua: return {status = "Degraded"}
    b.example.com/Covered:
      health.lua: return {status = "Degraded"}
    "*.db.example.com/*":
      health.lua: return {status = "Progressing"}
    "*.example.com/Config":
      health.lua: return {status = "Suspended"}
    "apps/*":
      health.lua: return {status = "Healthy"}
  resource.customizations.health.shop.example.com_Replaced: return {status = "Degraded"}
  resource.customizations.heatlh.shop.example.com_Gadget: return {status = "Healthy"}
  resource.customizations.health._.upbound.io__: return {status = "Healthy"}
  resource.customizations.health.shop.example.com_: return {status = "Healthy"}
  resource.customizations.health.*.example.org_Gadget: return {status = "Healthy"}
  resource.customizations.health.app_Deployment: return {status = "Healthy"}
  resource.customizations.health.shop.example.com_Clock: |
    local now = os.time()
    return {status = "Healthy", message = tostring(now)}
  resource.customizations.useOpenLibs.shop.example.com_Flag: "yes"
  resource.customizations.useOpenLibs.shop.example.com_Unquoted: false
  resource.customisations.health.shop.example.com_Gadget: return {status = "Healthy"}
