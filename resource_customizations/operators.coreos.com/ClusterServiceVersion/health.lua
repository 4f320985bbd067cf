-- Health of an OLM ClusterServiceVersion. Its conditions are a history, so only the phase counts.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/clusterserviceversion_types.go

-- How long a failure that can pass by itself is Progressing. It is a Deployment's default progress deadline.
local GRACE_MINUTES = 10

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local function isRecent(timestamp)
  local os = require("os")
  -- Given a time, os.date formats it in the local zone even after "!". os.time reads it in that zone too, which cancels out.
  local limit = os.date("!*t")
  limit.min = limit.min - GRACE_MINUTES
  return (str(timestamp) or "") > os.date("%Y-%m-%dT%H:%M:%SZ", os.time(limit))
end

local status = type(obj.status) == "table" and obj.status or {}
local phase, reason, detail = str(status.phase), str(status.reason), str(status.message)
local message = "Waiting for OLM"
if phase then
  message = phase .. (reason and " (" .. reason .. ")" or "") .. (detail and ": " .. detail or "")
end

-- For each failure that can pass by itself, the time from which its grace runs.
local function failingSince()
  local failed, created = status.lastTransitionTime, type(obj.metadata) == "table" and obj.metadata.creationTimestamp
  local since = {
    NoOperatorGroup = failed, TooManyOperatorGroups = failed, UnsupportedOperatorGroup = failed, NoTargetNamespaces = failed,
    InterOperatorGroupOwnerConflict = failed, CannotModifyStaticOperatorGroupProvidedAPIs = failed,
    RequirementsNotMet = failed, APIServiceResourceIssue = failed,
    -- OLM retries these by way of Pending, which renews lastTransitionTime.
    InstallComponentFailed = created, APIServiceInstallFailed = created, OwnerConflict = created,
  }
  return since[reason or ""]
end

if phase == "Succeeded" then return { status = "Healthy", message = message } end -- 1
-- From ComponentUnhealthy OLM goes straight on to a reinstall, which fails with another reason if it times out.
if phase == "Failed" and reason ~= "ComponentUnhealthy" then -- 2
  return { status = isRecent(failingSince()) and "Progressing" or "Degraded", message = message }
end
return { status = "Progressing", message = message } -- 3
