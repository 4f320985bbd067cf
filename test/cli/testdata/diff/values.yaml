configs:
  cm:
    resource.customizations: |
      example.com/Report:
        health.lua: |
          local problems = {"no data", "no owner"}
          return {status = "Degraded", message = problems}
      "*.db.example.com/*":
        health.lua: return {status = "Degraded", message = "database rule"}
      "*.example.com/*":
        health.lua: return {status = "Healthy", message = "company rule"}
