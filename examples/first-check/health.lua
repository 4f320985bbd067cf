if obj.status == nil then
  return {status = "Progressing", message = "Waiting for the operator"}
end
if obj.status.phase == "Online" then
  return {status = "Healthy"}
end
if obj.status.phase == "Failed" then
  return {status = "Degraded", message = obj.status.error}
end
return {status = "Progressing", message = obj.status.phase}
