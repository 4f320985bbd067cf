if obj.spec == nil then
  return { status = "Suspended" }
end
local source = healthOf and healthOf(obj.spec.of)
if source == nil then
  return { status = "Healthy" }
elseif source.status == "Suspended" then
  return { status = "Suspended", message = "so is its source" }
elseif source.status == "Degraded" then
  return { status = "Degraded", message = source.message }
end
return { status = "Progressing" }
