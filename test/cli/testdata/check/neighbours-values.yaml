configs:
  cm:
    resource.customizations.health.example.org_Database: return {status = "Progressing", message = "starting"}
    resource.customizations.health.example.org_Backup: |
      local source = healthOf and healthOf(obj.spec.of)
      if source == nil then
        return {status = "Healthy", message = "its source is unknown"}
      end
      return {status = source.status, message = "its source is " .. source.status}
