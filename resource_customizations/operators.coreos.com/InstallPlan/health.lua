-- Health of an OLM InstallPlan. Complete and Failed are final; an error in any other phase is retried.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/installplan_types.go

local function tab(value)
  return type(value) == "table" and value or {}
end

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

-- table.concat overflows the stack on a few thousand items, so this gives it some at a time.
local function join(items)
  local joined
  for first = 1, #items, 500 do
    local last = first + 499 < #items and first + 499 or #items
    joined = (joined and joined .. ", " or "") .. table.concat(items, ", ", first, last)
  end
  return joined
end

local spec, status = tab(obj.spec), tab(obj.status)

local function csvs()
  local names = {}
  for _, name in ipairs(tab(spec.clusterServiceVersionNames)) do
    if str(name) then names[#names + 1] = name end
  end
  return join(names) or "unknown"
end

-- If Installed=False repeats, the greatest message is kept, so that their order never matters.
local installError, failingSince
for _, condition in ipairs(tab(status.conditions)) do
  local message = tab(condition).type == "Installed" and condition.status == "False" and str(condition.message)
  if message and message > (installError or "") then installError, failingSince = message, condition.lastTransitionTime or true end
end

local function withDetail(summary)
  local detail = str(status.message) or installError
  return detail and summary .. ": " .. detail or summary
end

if status.phase == "Complete" then return { status = "Healthy", message = "Installed " .. csvs() } end -- 1
if status.phase == "Failed" then return { status = "Degraded", message = withDetail("Install failed") } end -- 2
if status.phase == "RequiresApproval" and spec.approved ~= true then -- 3
  return { status = "Suspended", message = "Awaiting approval for " .. csvs() }
end
if not str(status.phase) and #tab(tab(obj.metadata).ownerReferences) == 0 then -- 4
  return { status = "Healthy", message = "OLM ignores a plan that no Subscription made" }
end
local message = withDetail("Installing " .. csvs())
-- Without exactly one OperatorGroup, the retries never end.
if installError then return { status = "Degraded", message = message, since = failingSince } end -- 5
return { status = "Progressing", message = message } -- 6
