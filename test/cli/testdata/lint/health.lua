local hs = {status = "Pending"}
for _, c in ipairs(obj.status.conditions) do
  if c.type == "Ready" and c.status == true then
    hs.msg = string.lower(c.reason)
    return hs
  end
end
