-- Health of an OLM Subscription. In argocd-cm it needs useOpenLibs.
--
-- Healthy means that the operator's ClusterServiceVersion is Healthy or, where healthOf() cannot tell, that it exists.
-- The first rule that applies wins, and the fixtures in testdata/rules carry the rules' numbers.
-- https://github.com/operator-framework/api/blob/master/pkg/operators/v1alpha1/subscription_types.go

local find = string.find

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
-- Most conditions have no time, and every retry renews lastUpdated, so it counts from the last edit, or from began if later.
local function degradedIfLasting(message, began)
  local since = editedAt() or str(status.lastUpdated)
  if (str(began) or "") > (since or "") then since = began end
  return "Degraded", message, since or true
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

local function catalogName(namespace, catalog)
  return (str(namespace) or "unknown") .. "/" .. (str(catalog) or "unknown")
end

local function ownCatalog()
  for _, entry in ipairs(tab(status.catalogHealth)) do
    local ref = tab(tab(entry).catalogSourceRef)
    if str(ref.name) and str(ref.namespace) and ref.name == spec.source and ref.namespace == spec.sourceNamespace then
      return entry
    end
  end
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

-- The verdict once OLM calls the operator installed.
local function installedHealth(message, messageIfGone)
  local csv = healthOf ~= nil and healthOf({ group = "operators.coreos.com", kind = "ClusterServiceVersion", name = installedCSV })
  if not csv or csv.status == "Healthy" or csv.status == "Unknown" then return "Healthy", message end
  -- The cache may be behind. Otherwise OLM is about to notice, or is waiting to install another version.
  if csv.status == "Missing" then return "Progressing", messageIfGone end
  local problem = "ClusterServiceVersion " .. installedCSV .. optional(": ", str(csv.message))
  -- OLM recovers even from Failed, as when an image takes more than five minutes to pull.
  if csv.since or csv.status == "Degraded" then return degradedIfLasting(problem, csv.since) end
  return csv.status, problem
end

local function judge()
  local target, pending = currentCSV or "unknown", active.InstallPlanPending
  if active.InstallPlanFailed then return "Degraded", "Install plan failed: " .. text(active.InstallPlanFailed) end -- 1
  if state == "UpgradeFailed" then return "Degraded", "Upgrade to " .. target .. " failed" end -- 2
  local catalogs, own = active.CatalogSourcesUnhealthy, ownCatalog()
  if catalogs and not (own and own.healthy == true) then -- 3
    local problem = catalogName(spec.sourceNamespace, spec.source) .. (own and " is unhealthy" or " not found")
    return degradedIfLasting("Catalog " .. problem .. optional(": ", resolverError), catalogs.lastTransitionTime)
  end

  -- A plan runs regardless of resolver and bundle errors, which may be left over. One Manual Subscription makes every
  -- plan in its namespace manual, so spec.installPlanApproval says nothing.
  if pending and pending.reason == "RequiresApproval" and not isSpecRejected() then
    local awaiting = (str(tab(status.installPlanRef).name) or "unknown") .. " for " .. target .. " awaits approval"
    if isInstalled() then -- 4
      return installedHealth(installedCSV .. " is installed; install plan " .. awaiting, "Install plan " .. awaiting)
    end
    return "Progressing", "Install plan " .. awaiting -- 5
  end
  -- An install that stalls beside an error has failed.
  local function underWay(message, began)
    if active.ResolutionFailed or catalogs then return degradedIfLasting(message .. optional("; ", note()), began) end
    return "Progressing", message
  end
  if pending then return underWay("Installing " .. target .. ": " .. text(pending), pending.lastTransitionTime) end -- 6
  if state == "UpgradePending" or state == "UpgradeAvailable" then -- 7
    return underWay("Waiting for " .. target .. ": " .. state, status.lastUpdated)
  end

  -- The catalog may be getting the package in the same sync.
  if isSpecRejected() then return degradedIfLasting(resolverError) end -- 8
  if isRejected() then return degradedIfLasting("Waiting for OLM to resolve the changed spec") end -- 8

  local unpacking = active.BundleUnpacking and "Unpacking the bundle: " .. text(active.BundleUnpacking)
  if state == "AtLatestKnown" and installedCSV then -- 9
    -- Only a resolution that gets to its end clears BundleUnpacking, so beside an error it may be left over.
    if unpacking and not active.ResolutionFailed and not active.BundleUnpackFailed then
      return degradedIfLasting(unpacking, status.lastUpdated)
    end
    return installedHealth(installedCSV .. " is installed" .. optional("; ", note()), "Waiting for " .. installedCSV .. " to exist")
  end

  -- A failure stays while the next attempt is being unpacked.
  if active.BundleUnpackFailed then -- 10
    return degradedIfLasting(text(active.BundleUnpackFailed), unpacking and status.lastUpdated)
  end
  local waiting = "Waiting for OLM to resolve " .. (str(spec.name) or "unknown") .. optional(": ", note())
  if active.ResolutionFailed or catalogs then return degradedIfLasting(waiting) end -- 11
  if unpacking then return "Progressing", unpacking end -- 12
  return "Progressing", waiting -- 13
end

local health, message, since = judge()
return { status = health, message = message, since = since }
