-- guard is nil, or says how far the operator can be trusted to catch up.
local function number(v) return type(v) == "number" and v % 1 == 0 and v or 0 end
local status, spec = map(obj.status), map(obj.spec)
local seen, dated = number(status.observedGeneration)
local paused = meta.deletionTimestamp or spec.paused == true or spec.suspend == true
for _, c in ipairs(map(status.conditions)) do
  if type(map(c).type) == "string" and c.type ~= "" then
    local n = number(c.observedGeneration)
    if n ~= 0 and (seen == 0 or n > seen) then seen = n end
    if dated ~= false then dated = n ~= 0 end
    if (c.type == "Paused" or c.type == "Suspended") and tostring(c.status):lower() == "true" then paused = true end
  end
end
local fails, generation = map(hs).status == "Degraded", number(meta.generation)
if guard and not paused and seen ~= 0 and generation > math.max(seen, 0) and (map(hs).status == "Healthy" or fails and dated and guard.failures) then
  local edited = (fails or guard.limited) and lastWrite("status")
  if not edited or os.time() < edited + grace then
    -- On the patched build, the built-in check sets the timer that ends the wait.
    if edited and nextHealth then pcall(nextHealth) end
    hs = {status = "Progressing", message = "Waiting for the controller to observe generation " .. generation .. " (it has seen " .. seen .. ")"}
  end
end
