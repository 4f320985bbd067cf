if obj.status == nil then
  return nil
end
return {status = "Healthy", message = string.upper(obj.status.phase), deletionMessage = "draining"}
