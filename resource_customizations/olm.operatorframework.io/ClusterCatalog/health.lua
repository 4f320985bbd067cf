-- Health of an OLM v1 ClusterCatalog. Progressing stays True, with reason Succeeded, once the work is done.
-- https://github.com/operator-framework/operator-controller/blob/main/api/v1/common_types.go

local function tab(value)
  return type(value) == "table" and value or {}
end

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local function text(condition)
  return str(condition.message) or str(condition.reason) or condition.type
end

local status, generation = tab(obj.status), tab(obj.metadata).generation

local function isStale(condition)
  local observed = condition.observedGeneration
  return type(observed) == "number" and type(generation) == "number" and observed < generation
end

-- Chooses between two conditions of one type, so that their order never matters.
local function outranks(a, b)
  for _, field in ipairs({ "lastTransitionTime", "message", "reason" }) do
    if str(a[field]) ~= str(b[field]) then
      return (str(a[field]) or "") > (str(b[field]) or "")
    end
  end
  return isStale(b) and not isStale(a)
end

-- Returns the condition of a type, with the wanted status if one is given.
local function find(conditionType, wanted)
  local found
  for _, condition in ipairs(tab(status.conditions)) do
    if tab(condition).type == conditionType and (not wanted or condition.status == wanted)
      and (not found or outranks(condition, found)) then
      found = condition
    end
  end
  return found
end

local progressing = find("Progressing", "False") or find("Progressing")
local unobserved = "Waiting for OLM to observe the spec"
if not progressing then return { status = "Progressing", message = unobserved } end -- 1
if isStale(progressing) then return { status = "Degraded", message = unobserved, since = true } end -- 1
if progressing.status == "False" and progressing.reason ~= "Succeeded" then -- 2
  return { status = "Degraded", message = text(progressing) }
end
-- When a pull fails the old content is still served, and Serving is stale if the spec has changed.
local serving = find("Serving", "True") or find("Serving")
if serving and not isStale(serving) then
  -- Suspended would hold a sync wave for good.
  if serving.reason == "UserSpecifiedUnavailable" then return { status = "Healthy", message = text(serving) } end -- 3
  if serving.status == "True" then -- 4
    return { status = "Healthy", message = progressing.reason == "Retrying" and "Serving; " .. text(progressing) or "Serving" }
  end
end
-- OLM retries without end. The condition's time does not move when only its reason does.
return { status = "Degraded", message = text(progressing), since = true } -- 5
