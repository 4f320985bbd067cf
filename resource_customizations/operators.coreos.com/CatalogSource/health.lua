-- Health of an OLM CatalogSource.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/catalogsource_types.go

local function tab(value)
  return type(value) == "table" and value or {}
end

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local status = tab(obj.status)
local connection = str(tab(status.connectionState).lastObservedState)
local detail = str(status.message) and ": " .. status.message or ""

-- The later of the last change of the connection and the last edit. Each poll of the image rewrites the status.
local function failingSince()
  local latest = str(tab(status.connectionState).lastConnect)
  for _, entry in ipairs(tab(tab(obj.metadata).managedFields)) do
    local time = tab(tab(entry).fieldsV1)["f:spec"] and str(entry.time)
    if time and time > (latest or "") then latest = time end
  end
  return latest or true
end

if status.reason == "SpecInvalidError" then return { status = "Degraded", message = "Invalid spec" .. detail } end -- 1
if connection == "READY" then return { status = "Healthy", message = "Connection is READY" .. detail } end -- 2
local message = "Waiting for the catalog" .. (connection and " (" .. connection .. ")" or "") .. detail
-- OLM retries every other error without end, and a catalog passes through TRANSIENT_FAILURE while its pod starts.
if connection or str(status.reason) then return { status = "Degraded", message = message, since = failingSince() } end -- 3
return { status = "Progressing", message = message } -- 4
