# Values for the argo-cd chart.
configs:
  cm:
    create: true
    exec.enabled: true
    resource.customizations.useOpenLibs.shop.example.com_Gadget: true
    resource.customizations.health.shop.example.com_Gadget: |
      print("judging", obj.metadata.name)
      return {status = obj.status.phase, message = string.lower(obj.status.reason or "")}
    resource.customizations.health.shop.example.com_Broken: |
      error("on purpose")
    resource.customizations.health.argoproj.io_Application: |
      return obj.status.health
