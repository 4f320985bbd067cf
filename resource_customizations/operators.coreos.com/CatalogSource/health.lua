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

-- OLM retries every other error, and a catalog passes through TRANSIENT_FAILURE while its pod starts.
if status.reason == "SpecInvalidError" then return { status = "Degraded", message = "Invalid spec" .. detail } end -- 1
if connection == "READY" then return { status = "Healthy", message = "Connection is READY" .. detail } end -- 2
return { -- 3
  status = "Progressing",
  message = "Waiting for the catalog" .. (connection and " (" .. connection .. ")" or "") .. detail,
}
