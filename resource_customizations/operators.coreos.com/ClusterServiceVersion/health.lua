-- Health of an OLM ClusterServiceVersion. Its conditions are a history, so only the phase counts.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/clusterserviceversion_types.go

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local status = type(obj.status) == "table" and obj.status or {}
local phase, reason, detail = str(status.phase), str(status.reason), str(status.message)
local message = "Waiting for OLM"
if phase then
  message = phase .. (reason and " (" .. reason .. ")" or "") .. (detail and ": " .. detail or "")
end

-- The time from which the grace runs, or nothing for a failure that does not pass by itself.
local function failingSince()
  local changed = status.lastTransitionTime
  if phase ~= "Failed" then return changed end
  local created = type(obj.metadata) == "table" and obj.metadata.creationTimestamp
  local since = {
    NoOperatorGroup = changed, TooManyOperatorGroups = changed, UnsupportedOperatorGroup = changed, NoTargetNamespaces = changed,
    InterOperatorGroupOwnerConflict = changed, CannotModifyStaticOperatorGroupProvidedAPIs = changed,
    RequirementsNotMet = changed, APIServiceResourceIssue = changed,
    -- OLM retries these by way of Pending, which renews lastTransitionTime.
    InstallComponentFailed = created, APIServiceInstallFailed = created, OwnerConflict = created,
  }
  return since[reason or ""]
end

if phase == "Succeeded" then return { status = "Healthy", message = message } end -- 1
-- Pending lasts for as long as a requirement is missing, and Replacing for as long as the successor fails.
-- From ComponentUnhealthy OLM goes straight on to a reinstall, which fails with another reason if it times out.
if phase and reason ~= "ComponentUnhealthy" then return { status = "Degraded", message = message, since = failingSince() } end -- 2
return { status = "Progressing", message = message } -- 3
