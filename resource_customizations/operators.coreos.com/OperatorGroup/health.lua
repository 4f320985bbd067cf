-- Health of an OLM OperatorGroup.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1/operatorgroup_types.go

local function tab(value)
  return type(value) == "table" and value or {}
end

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local spec, status = tab(obj.spec), tab(obj.status)

-- Returns the verdict on a condition that is True. If it repeats, the greatest text is kept, so that their order never matters.
local function problem(conditionType)
  local verdict
  for _, condition in ipairs(tab(status.conditions)) do
    if tab(condition).type == conditionType and condition.status == "True" then
      local text = str(condition.message) or str(condition.reason) or conditionType
      if not verdict or text > verdict.message then
        verdict = { status = "Degraded", message = text, since = condition.lastTransitionTime }
      end
    end
  end
  return verdict
end

local duplicate, noServiceAccount = problem("MultipleOperatorGroup"), problem("OperatorGroupServiceAccount")
if duplicate then return duplicate end -- 1
-- The condition stays behind when serviceAccountName is removed.
if noServiceAccount and str(spec.serviceAccountName) then return noServiceAccount end -- 2
if #tab(status.namespaces) > 0 then return { status = "Healthy", message = "Target namespaces are resolved" } end -- 3
-- A group whose selector matches nothing may never get a status.
if type(spec.selector) == "table" and #tab(spec.targetNamespaces) == 0 then -- 4
  return { status = "Healthy", message = "No namespace matches the selector yet" }
end
return { status = "Progressing", message = "Waiting for OLM" } -- 5
