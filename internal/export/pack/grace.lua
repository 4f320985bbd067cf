-- The patched build, which alone has nextHealth, applies the grace itself.
local since = not nextHealth and map(hs).since
local start = time(since)
local waits = since and hs.status == "Healthy" and type(hs.waitingFor) == "string" and hs.waitingFor ~= ""
if (since == true or start ~= nil) and (waits or hs.status == "Degraded") then
  if not start or start > os.time() then start = lastWrite(false) or time(meta.creationTimestamp) end
  if grace > 0 and (not start or os.time() < start + grace) then
    hs.status, hs.message = "Progressing", waits and hs.waitingFor or hs.message
  end
  if typo then hs.message = (hs.message or "") .. " (argocd.argoproj.io/health-grace is ignored: it is not a duration such as 30m)" end
end
