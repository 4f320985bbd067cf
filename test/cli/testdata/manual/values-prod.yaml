configs:
  cm:
    resource.customizations.health.example.com_Widget: return {status = "Healthy"}
