-- Health of an OLM Subscription. In argocd-cm it needs useOpenLibs.
--
-- Healthy means that the operator's ClusterServiceVersion exists. A Subscription cannot tell whether it succeeded.
-- The first rule that applies wins, and the fixtures in testdata/rules carry the rules' numbers.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/subscription_types.go

local find = string.find

-- How long a failure that can pass by itself is Progressing. It is a Deployment's default progress deadline.
local GRACE_MINUTES = 10

local function tab(value)
  return type(value) == "table" and value or {}
end

-- An empty string, or a value of another type, counts as absent.
local function str(value)
  return type(value) == "string" and value ~= "" and value or nil
end

local function contains(value, part)
  return value ~= nil and find(value, part, 1, true) ~= nil
end

local function optional(separator, value)
  return value and separator .. value or ""
end

local function isRecent(timestamp)
  local os = require("os")
  -- Given a time, os.date formats it in the local zone even after "!". os.time reads it in that zone too, which cancels out.
  local limit = os.date("!*t")
  limit.min = limit.min - GRACE_MINUTES
  return (str(timestamp) or "") > os.date("%Y-%m-%dT%H:%M:%SZ", os.time(limit))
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

-- Chooses between two conditions of one type, so that their order never matters.
local function outranks(a, b)
  for _, field in ipairs({ "lastTransitionTime", "message", "reason" }) do
    if str(a[field]) ~= str(b[field]) then
      return (str(a[field]) or "") > (str(b[field]) or "")
    end
  end
  return false
end

local function text(condition)
  return str(condition.message) or str(condition.reason) or condition.type
end

local spec, status = tab(obj.spec), tab(obj.status)
local name = str(tab(obj.metadata).name) or "unknown"
local state, installedCSV, currentCSV = status.state, str(status.installedCSV), str(status.currentCSV)

-- The conditions that are True, by type.
local active = {}
for _, condition in ipairs(tab(status.conditions)) do
  local conditionType = str(tab(condition).type)
  if conditionType and condition.status == "True" and (not active[conditionType] or outranks(condition, active[conditionType])) then
    active[conditionType] = condition
  end
end

-- When the spec last changed, if the object tells. A Subscription has no observedGeneration.
local function editedAt()
  local latest
  for _, entry in ipairs(tab(tab(obj.metadata).managedFields)) do
    local time = tab(tab(entry).fieldsV1)["f:spec"] and str(entry.time)
    if time and time > (latest or "") then latest = time end
  end
  return latest
end

-- The verdict on a failure that can pass by itself. One Degraded moment would fail a sync that is going well.
-- Most conditions have no time, and every retry renews lastUpdated, so the last edit is the better clock.
local function degradedIfLasting(condition, message)
  local isNew = isRecent(condition.lastTransitionTime) or isRecent(editedAt() or status.lastUpdated)
  return isNew and "Progressing" or "Degraded", message or text(condition)
end

-- OLM puts the resolver's error on every Subscription in the namespace, whichever one caused it.
local resolverError = active.ResolutionFailed and str(active.ResolutionFailed.message)

-- Whether the resolver says that this Subscription's catalog lacks something, or lacks what is given.
local function isRejected(what)
  return resolverError and contains(resolverError .. ",", (what or "") .. " in the catalog referenced by subscription " .. name .. ",")
end

-- A rejection stays after the spec is corrected, until the new bundle has been unpacked.
local function isSpecRejected()
  local operator = "package " .. (str(spec.name) or "")
  local channel = "in channel " .. (str(spec.channel) or "") .. " of " .. operator
  return isRejected("found in " .. operator) or isRejected("found " .. channel)
    or isRejected("found with name " .. (str(spec.startingCSV) or "") .. " " .. channel)
end

-- OLM leaves BundleUnpacking behind when the resolver trips over the CSV that an upgrade replaces. It can linger in other
-- ways too, so it counts only for as long as an unpack may take by default.
local function isUnpacking()
  return active.BundleUnpacking and isRecent(status.lastUpdated)
    and not (installedCSV and contains(resolverError, "is not referenced by a subscription"))
end

-- A catalog that is starting has no operators, and during any install a CSV is briefly unreferenced.
local function isResolverErrorPassing()
  return contains(resolverError, "no operators found from catalog")
    or contains(resolverError, "is not referenced by a subscription") and not contains(resolverError, "subscription " .. name .. " exists")
end

local function catalogName(namespace, catalog)
  return (str(namespace) or "unknown") .. "/" .. (str(catalog) or "unknown")
end

local function isOwnCatalogListed()
  for _, entry in ipairs(tab(status.catalogHealth)) do
    local ref = tab(tab(entry).catalogSourceRef)
    if str(ref.name) and str(ref.namespace) and ref.name == spec.source and ref.namespace == spec.sourceNamespace then
      return true
    end
  end
  return false
end

-- The message of CatalogSourcesUnhealthy can be out of date, so the names come from catalogHealth.
local function unhealthyCatalogs()
  local names = {}
  for _, entry in ipairs(tab(status.catalogHealth)) do
    if type(entry) == "table" and entry.healthy ~= true then
      local ref = tab(entry.catalogSourceRef)
      names[#names + 1] = catalogName(ref.namespace, ref.name)
    end
  end
  table.sort(names)
  return join(names) or "unknown"
end

-- Trouble that is worth a mention, and may be a neighbour's.
local function note()
  return resolverError
    or active.BundleUnpackFailed and text(active.BundleUnpackFailed)
    or active.CatalogSourcesUnhealthy and "unhealthy catalogs: " .. unhealthyCatalogs()
    or active.Deprecated and text(active.Deprecated)
end

-- installedCSV keeps its value when the CSV is deleted.
local function isInstalled()
  return installedCSV and (state == "AtLatestKnown" or currentCSV ~= installedCSV)
end

local function judge()
  local target, pending = currentCSV or "unknown", active.InstallPlanPending
  if active.InstallPlanFailed then return "Degraded", "Install plan failed: " .. text(active.InstallPlanFailed) end -- 1
  if state == "UpgradeFailed" then return "Degraded", "Upgrade to " .. target .. " failed" end -- 2
  if active.CatalogSourcesUnhealthy and not isOwnCatalogListed() then -- 3
    return degradedIfLasting(active.CatalogSourcesUnhealthy,
      "Catalog " .. catalogName(spec.sourceNamespace, spec.source) .. " not found" .. optional(": ", resolverError))
  end

  -- A plan runs regardless of resolver and bundle errors, which may be left over. One Manual Subscription makes every
  -- plan in its namespace manual, so spec.installPlanApproval says nothing.
  if pending and pending.reason == "RequiresApproval" then
    local awaiting = (str(tab(status.installPlanRef).name) or "unknown") .. " for " .. target .. " awaits approval"
    if isInstalled() then return "Healthy", installedCSV .. " is installed; install plan " .. awaiting end -- 4
    return "Progressing", "Install plan " .. awaiting -- 5
  end
  if pending then return "Progressing", "Installing " .. target .. ": " .. text(pending) end -- 6
  if state == "UpgradePending" or state == "UpgradeAvailable" then -- 7
    return "Progressing", "Waiting for " .. target .. ": " .. state
  end
  if isUnpacking() then return "Progressing", "Unpacking the bundle: " .. text(active.BundleUnpacking) end -- 7

  -- The catalog may be getting the package in the same sync.
  if isSpecRejected() then return degradedIfLasting(active.ResolutionFailed) end -- 8
  if isRejected() then return "Progressing", "Waiting for OLM to resolve the changed spec" end -- 8
  if state == "AtLatestKnown" and installedCSV then -- 9
    return "Healthy", installedCSV .. " is installed" .. optional("; ", note())
  end

  -- What OLM retries is Progressing.
  local unpacking, resolution = active.BundleUnpackFailed, active.ResolutionFailed
  if unpacking and unpacking.reason ~= "EnsureInstallPlanFailed" then return degradedIfLasting(unpacking) end -- 10
  if resolution and resolution.reason == "ConstraintsNotSatisfiable" and not isResolverErrorPassing() then -- 11
    return degradedIfLasting(resolution)
  end
  local trouble = note()
  if active.BundleUnpacking and not trouble then -- 12
    return "Progressing", "Unpacking the bundle: " .. text(active.BundleUnpacking)
  end
  return "Progressing", "Waiting for OLM to resolve " .. (str(spec.name) or "unknown") .. optional(": ", trouble) -- 13
end

local health, message = judge()
return { status = health, message = message }
