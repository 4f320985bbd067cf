configs:
  cm:
    resource.customizations.health.example.com_Gadget: return {status = "Healthy"}
