-- Health of Crossplane v1 and v2 resources. In argocd-cm it needs useOpenLibs.
--
-- Edit _.crossplane.io/_/health.lua only: `go generate` copies it to _.upbound.io/_/health.lua.
--
-- The first rule that applies wins, and the fixtures in testdata/rules carry the rules' numbers.
-- A field of an unexpected type counts as absent. The conditions are defined in
-- https://github.com/crossplane/crossplane/tree/main/apis and
-- https://github.com/crossplane/upjet/blob/main/pkg/resource/conditions.go

local type, find = type, string.find

local UP_TO_DATE = "Resource is up-to-date."
local PROVISIONING = "Provisioning ..."
-- Stands for an absent map or condition.
local NONE = {}

local function map(value)
  return value and type(value) == "table" and #value == 0 and value or NONE
end

local function str(value)
  return value and type(value) == "string" and value or ""
end

local function number(value)
  return value and type(value) == "number" and value or 0
end

local function contains(value, part)
  return find(str(value), part, 1, true) ~= nil
end

local function containsAny(value, parts)
  for _, part in ipairs(parts) do
    if contains(value, part) then return true end
  end
  return false
end

local function groupOf(apiVersion)
  return string.sub(str(apiVersion), 1, (find(str(apiVersion), "/", 1, true) or 1) - 1)
end

local metadata, spec, status = map(obj.metadata), map(obj.spec), map(obj.status)
local group, kind = groupOf(obj.apiVersion), obj.kind

-- Conditions

-- Chooses between two conditions of one type, so that their order never matters.
local function outranks(a, b)
  local aRank = a.status == "False" and 3 or a.status == "True" and 1 or 2
  local bRank = b.status == "False" and 3 or b.status == "True" and 1 or 2
  if aRank ~= bRank then
    return aRank > bRank
  end
  for _, field in ipairs({ "lastTransitionTime", "message", "reason" }) do
    if str(a[field]) ~= str(b[field]) then
      return str(a[field]) > str(b[field])
    end
  end
  return number(a.observedGeneration) > number(b.observedGeneration)
end

local conditions = { Ready = NONE, Synced = NONE, LastAsyncOperation = NONE }
local listed = status.conditions
for _, condition in ipairs(type(listed) == "table" and listed or NONE) do
  local name = type(condition) == "table" and condition.type
  if type(name) == "string" and ((conditions[name] or NONE) == NONE or outranks(condition, conditions[name])) then
    conditions[name] = condition
  end
end
local ready, synced, lastAsync = conditions.Ready, conditions.Synced, conditions.LastAsyncOperation

local function isTrue(name)
  return (conditions[name] or NONE).status == "True"
end

local function text(condition)
  local message, reason = str(condition.message), str(condition.reason)
  return message ~= "" and message or reason ~= "" and reason or PROVISIONING
end

local function isStale(condition)
  local observed = number(condition.observedGeneration)
  return observed > 0 and observed < number(metadata.generation)
end

-- The verdict on a failure that can pass by itself. One Degraded moment would fail a sync that is going well.
-- Crossplane renews a condition's time with each new reason, message or generation.
local function degradedIfLasting(condition, since)
  return "Degraded", text(condition), since or condition.lastTransitionTime or true
end

-- When the spec last changed, if the object tells. The writes of the ignored managers do not count.
local function editedAt(ignored)
  local latest
  for _, entry in ipairs(type(metadata.managedFields) == "table" and metadata.managedFields or NONE) do
    if map(map(entry).fieldsV1)["f:spec"] and str(entry.time) > (latest or "") and not (ignored or NONE)[str(entry.manager)] then
      latest = entry.time
    end
  end
  return latest
end

-- Families. Each returns a status, a message and the start of any grace, or nothing while it has no verdict (rule 23).

-- Kinds that only hold configuration, and normally have no conditions.
local function passiveHealth()
  local pipeline = conditions.ValidPipeline or NONE
  -- A function's new revision lacks every capability until it has been unpacked.
  if pipeline.status == "False" then return degradedIfLasting(pipeline) end -- 6
  if synced.status == "False" then return degradedIfLasting(synced) end -- 6
  if ready.status == "False" then return "Progressing", text(ready) end -- 7
  return "Healthy", number(status.users) > 0 and "Resource is in use." or UP_TO_DATE -- 8
end

-- Packages and their revisions.
local function packageHealth(family)
  -- The package itself is wrong. Any other failure can be a step of an install, such as a pod that is starting.
  local function isFinal(condition)
    return condition.reason == "SignatureVerificationFailed" or containsAny(condition.message, {
      "MANIFEST_UNKNOWN", "NAME_UNKNOWN", "pull policy is Never",
      "incompatible Crossplane version", "package contents failed", "multiple meta types",
    })
  end

  local isRevision = family == "Revision"
  -- A deactivated revision keeps its last RuntimeHealthy.
  if isRevision and spec.desiredState == "Inactive" then return "Healthy", "Revision is inactive." end -- 9
  if not isRevision and (conditions.Installed or NONE).reason == "InactivePackageRevision" then -- 10
    return "Suspended", text(conditions.Installed)
  end

  local names, hasReported
  if isRevision and conditions.RevisionHealthy then
    -- Crossplane v2, where Healthy and Verified are left over from v1.
    names = { "Installed", "RevisionHealthy", "RuntimeHealthy" }
    hasReported = conditions.RuntimeHealthy or kind == "ConfigurationRevision"
  else
    names = { "Installed", "Verified", "RevisionHealthy", "RuntimeHealthy", "Healthy" }
    hasReported = conditions.Healthy and (isRevision or conditions.Installed)
  end
  for _, name in ipairs(names) do -- 11
    if conditions[name] and not isTrue(name) and isFinal(conditions[name]) then return "Degraded", text(conditions[name]) end
  end
  for _, name in ipairs(names) do -- 12
    -- A failed pull can quote another address or port at each retry, which renews the time of Installed.
    if conditions[name] and not isTrue(name) then return degradedIfLasting(conditions[name], name == "Installed" and editedAt()) end
  end
  if hasReported then return "Healthy", UP_TO_DATE end -- 13
end

local function lockHealth()
  if (conditions.Resolved or NONE).status == "False" then return degradedIfLasting(conditions.Resolved) end -- 14
  return "Healthy", UP_TO_DATE -- 15
end

-- Definitions of kinds, and the policies that activate them.
local function definitionHealth(family)
  local established, healthy = conditions.Established or NONE, conditions.Healthy
  if family == "CompositeResourceDefinition" then
    if isTrue("Established") and (isTrue("Offered") or map(spec.claimNames) == NONE) then -- 15
      return "Healthy", UP_TO_DATE
    end
  elseif family == "ManagedResourceDefinition" then
    if spec.state ~= "Active" or isTrue("Established") then return "Healthy", UP_TO_DATE end -- 16
    if established.status == "False" and established.reason == "PendingManagedResource" then -- 17
      return degradedIfLasting(established)
    end
    return "Progressing", PROVISIONING -- 17
  else
    -- A policy reports errors as Healthy=Unknown, and never clears Established=False.
    if healthy and healthy.status ~= "True" then return degradedIfLasting(healthy) end -- 18
    if not healthy and established.status == "False" then return degradedIfLasting(established) end -- 18
    if healthy then return "Healthy", UP_TO_DATE end -- 22
  end
end

local function operationHealth(family, gate)
  if family == "Operation" then
    if (conditions.Succeeded or NONE).status == "False" then return "Degraded", text(conditions.Succeeded) end -- 19
    if isTrue("Succeeded") then return "Healthy", UP_TO_DATE end -- 22
    -- spec.retryLimit ends the attempts.
    return "Progressing", synced.status == "False" and text(synced) or PROVISIONING -- 20
  else
    if gate.status == "False" and gate.reason == "ScheduleInvalid" then return "Degraded", text(gate) end -- 21
    if gate.status == "False" and gate.reason == "WatchFailed" then return degradedIfLasting(gate) end -- 21
    -- Synced is refreshed only when a run starts, so an error can outlive its fix.
    if synced.status == "False" and synced.reason == "ReconcileError" and not isStale(synced) then -- 21
      return degradedIfLasting(synced)
    end
    if gate.status == "True" then return "Healthy", UP_TO_DATE end -- 22
  end
end

-- Upjet sets Ready as soon as the cloud's object exists, whatever its state. This returns a message for a failed state,
-- and one for a state in progress. It leaves out states that someone chose (stopped), routine work (backing-up), and
-- waits that a later sync wave may end (PENDING_VALIDATION).
local function providerState()
  local observed = map(status.atProvider)
  if observed == NONE then return end
  local failure, progress

  -- failed and inProgress are lists of words. In failed, WORD_* stands for every state that starts with WORD_.
  local function check(field, value, failed, inProgress, detail)
    if not value or str(value) == "" then return end
    -- No state is this long, and gsub is slow on long text.
    local state = string.upper(#value > 64 and string.sub(value, 1, 64) or value)
    if find(state, "-", 1, true) then state = string.gsub(state, "%-", "_") end
    local underscore = find(state, "_", 1, true)
    local wildcard = underscore and string.sub(state, 1, underscore) .. "*"

    local function isIn(list, word)
      -- The first test only spares most calls the others.
      return find(list, word, 1, true)
        and not find(word, " ", 1, true) and find(" " .. list .. " ", " " .. word .. " ", 1, true)
    end
    local hasFailed = isIn(failed, state) or wildcard and isIn(failed, wildcard)
    if not hasFailed and not isIn(inProgress, state) then return end
    -- A field that the spec also has is a setting.
    if map(spec.forProvider)[field] ~= nil then return end

    local message = "Provider reports " .. field .. ": " .. value .. (str(detail) ~= "" and ": " .. detail or "")
    if hasFailed then failure = failure or message else progress = progress or message end
  end

  -- The group of a namespaced kind has an extra label, as in rds.aws.m.upbound.io.
  local function inGroup(service, domain)
    return group == service .. "." .. domain or group == service .. ".m." .. domain
  end

  if observed.connectionState ~= nil then
    local repository = map(observed.connectionState)
    local cluster = map(repository.connectionState)
    check("connectionState.status", repository.status, "FAILED", "", repository.message)
    check("connectionState.connectionState.status", cluster.status, "FAILED", "", cluster.message)
  end

  if kind == "Release" and inGroup("helm", "crossplane.io") then
    check("state", observed.state, "FAILED", "PENDING_INSTALL PENDING_UPGRADE PENDING_ROLLBACK", observed.releaseDescription)
  elseif kind == "Certificate" and inGroup("acm.aws", "upbound.io") then
    check("status", observed.status, "VALIDATION_TIMED_OUT REVOKED EXPIRED", "")
  elseif kind == "Distribution" and inGroup("cloudfront.aws", "upbound.io") then
    check("status", observed.status, "", "INPROGRESS")
  elseif kind == "Instance" and inGroup("rds.aws", "upbound.io") then
    check("status", observed.status, "STORAGE_FULL RESTORE_ERROR INSUFFICIENT_CAPACITY INCOMPATIBLE_* INACCESSIBLE_*",
      "UPGRADING REBOOTING STARTING")
  elseif kind == "Environment" and inGroup("mwaa.aws", "upbound.io") then
    check("status", observed.status, "UNAVAILABLE", "ROLLING_BACK")
  elseif kind == "Instance" and inGroup("ec2.aws", "upbound.io") then
    check("instanceState", observed.instanceState, "", "PENDING")
  elseif kind == "Instance" and inGroup("compute.gcp", "upbound.io") then
    check("currentStatus", observed.currentStatus, "", "PROVISIONING STAGING")
  elseif kind == "Job" and inGroup("dataflow.gcp", "upbound.io") then
    check("state", observed.state, "JOB_STATE_FAILED", "JOB_STATE_PENDING JOB_STATE_QUEUED")
  elseif kind == "Stream" and inGroup("datastream.gcp", "upbound.io") then
    check("state", observed.state, "FAILED_PERMANENTLY", "")
  end

  -- For every kind, the states that nobody asks for.
  local failed = "FAILED ERROR DEGRADED CREATE_FAILED CREATION_FAILED UPDATE_FAILED DELETE_FAILED"
  local inProgress = "CREATING UPDATING MODIFYING PROVISIONING DEPLOYING CREATE_IN_PROGRESS CREATION_IN_PROGRESS UPDATE_IN_PROGRESS"
  check("status", observed.status, failed, inProgress)
  check("state", observed.state, failed, inProgress)
  return failure, progress
end

-- Whether Synced=False can be a dependency that is late. Other errors get no grace: a condition's time starts again with
-- each new message, so a cloud's error that quotes a request ID would never grow old.
local function canSyncErrorPass()
  if containsAny(synced.message, { "RequestID", "request id" }) then return false end
  return synced.reason == "ReconcilePending" or containsAny(synced.message, {
    "cannot resolve references", "cannot resolve resource references",
    -- The API server's words for a missing object, kind or permission, and for a conflict.
    '" not found', "no matches for kind", "could not find the requested resource", " is forbidden: User ", "Informer to sync",
    "the object has been modified",
    -- A composite's words for a Composition or function that is not ready, and for a resource that lacks a value.
    "cannot select Composition", "cannot fetch Composition", "does not have a valid function pipeline",
    "cannot run Composition pipeline step", "Unsynced resources:", "Invalid resources:",
  })
end

-- Some providers never clear a failed LastAsyncOperation, so only time shows that it is over.
local function isAsyncFailureOver()
  local failedAt = str(lastAsync.lastTransitionTime)
  return failedAt ~= ""
    and ready.status == "True" and str(ready.lastTransitionTime) > failedAt
    and synced.status == "True" and str(synced.lastTransitionTime) > failedAt
end

-- Managed resources, composites, claims, usages and unknown kinds.
local function resourceHealth()
  if synced.status == "False" and not canSyncErrorPass() then return "Degraded", text(synced) end -- 24
  if lastAsync.status == "False" and not isAsyncFailureOver() then return "Degraded", text(lastAsync) end -- 25
  local failure, progress = providerState()
  if failure then return "Degraded", failure end -- 26
  if synced.status == "False" then return degradedIfLasting(synced) end -- 27
  if progress then return "Progressing", progress end -- 28
  if (conditions.AsyncOperation or NONE).status == "False" then -- 29
    return "Progressing", "An asynchronous operation is running."
  end
  if ready.status == "True" or ready == NONE and (isTrue("Healthy") or isTrue("Established") or isTrue("Offered")) then -- 30
    return "Healthy", UP_TO_DATE
  end
  return "Progressing", text(ready) -- 31
end

-- A user's composite or claim can have any kind, even EnvironmentConfig.
local function isComposite()
  for _, finalizer in ipairs(type(metadata.finalizers) == "table" and metadata.finalizers or NONE) do
    if finalizer == "composite.apiextensions.crossplane.io" or finalizer == "finalizer.apiextensions.crossplane.io" then
      return true
    end
  end
  local own = map(spec.crossplane) ~= NONE and spec.crossplane or spec
  return own.compositionRef or own.compositionSelector or own.compositionRevisionRef or own.compositionUpdatePolicy
    or spec.compositeDeletePolicy or own ~= spec and own.resourceRefs
end

-- A timestamp in UTC as a number of seconds, or 0. Only differences mean anything.
local function seconds(time)
  local year, month, day, hour, minute, second = string.match(str(time), "^(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)")
  if not year then return 0 end
  -- Years start in March here, so that a leap day comes last.
  year, month = year - (tonumber(month) < 3 and 1 or 0), (month + 9) % 12
  local floor = math.floor
  local days = year * 365 + floor(year / 4) - floor(year / 100) + floor(year / 400) + floor((month * 153 + 2) / 5) + day
  return ((days * 24 + hour) * 60 + minute) * 60 + second
end

-- After an edit, a composite or claim is Ready before its resources have seen the change, and stays Ready if they reject
-- it. This returns a verdict in place of Healthy, or nothing. A Composition may ignore a resource on purpose, so the wait
-- is bounded, and only a failure that began with the edit counts.
local function composedHealth()
  local changed = editedAt() or synced.lastTransitionTime
  local changedAt, createdAt = seconds(changed), seconds(metadata.creationTimestamp)
  if changedAt == 0 or map(metadata.annotations)["argocd.argoproj.io/health-grace"] == "never" then return end
  -- Crossplane writes the spec too, at creation and for each revision of the Composition.
  local isEdited = seconds(editedAt({ crossplane = true, ["apiextensions.crossplane.io/composite"] = true })) > createdAt
  -- One that had to wait to be Ready has seen its resources do their work. Asking has a cost for as long as it exists.
  if not isEdited and seconds(ready.lastTransitionTime) > math.max(changedAt, seconds(synced.lastTransitionTime)) then return end
  local isNew = not isEdited and changedAt <= createdAt + 60

  local function beganWithEdit(since)
    -- A Deployment takes ten minutes to give up.
    return not isNew and seconds(since) >= changedAt and seconds(since) <= changedAt + 15 * 60
  end

  local own = map(spec.crossplane) ~= NONE and spec.crossplane or spec
  local failing, waiting
  for _, ref in ipairs(type(own.resourceRefs) == "table" and own.resourceRefs or { own.resourceRef }) do
    ref = map(ref)
    local composed = str(ref.kind) ~= "" and str(ref.name) ~= "" and healthOf({
      group = groupOf(ref.apiVersion), kind = ref.kind, name = ref.name, namespace = str(ref.namespace) ~= "" and ref.namespace or nil,
    }) or NONE
    if composed.status == "Degraded" or composed.status == "Progressing" or composed.status == "Missing" then
      local problem = ref.kind .. " " .. ref.name .. ": " .. (str(composed.message) ~= "" and composed.message or composed.status)
      if not beganWithEdit(composed.since) then
        waiting = waiting or { status = "Healthy", message = UP_TO_DATE, waitingFor = "Waiting for " .. problem, since = changed }
      elseif composed.status == "Degraded" then
        -- Counted from the edit, since an error that quotes a request ID never grows old.
        return { status = "Degraded", message = problem, since = changed }
      else
        -- The resource's own grace ends this.
        failing = failing or { status = "Progressing", message = "Waiting for " .. problem }
      end
    end
  end
  return failing or waiting
end

-- Returns the family, its function, and its gate: the one condition that keeps up with metadata.generation.
-- The group counts too, since a Function of lambda.aws.upbound.io is no package.
local function classify()
  if group == "pkg.crossplane.io" then
    if kind == "Provider" or kind == "Function" or kind == "Configuration" then
      return "Package", packageHealth, conditions.Installed
    end
    if kind == "ProviderRevision" or kind == "FunctionRevision" or kind == "ConfigurationRevision" then
      return "Revision", packageHealth
    end
    if kind == "Lock" then return kind, lockHealth end
  elseif group == "apiextensions.crossplane.io" then
    if kind == "CompositeResourceDefinition" then return kind, definitionHealth, conditions.Established end
    if kind == "ManagedResourceDefinition" or kind == "ManagedResourceActivationPolicy" then return kind, definitionHealth end
  elseif group == "ops.crossplane.io" then
    if kind == "Operation" then return kind, operationHealth end
    if kind == "CronOperation" then return kind, operationHealth, conditions.Scheduling end
    if kind == "WatchOperation" then return kind, operationHealth, conditions.Watching end
  end
  if (kind == "Usage" or kind == "ClusterUsage")
    and (group == "apiextensions.crossplane.io" or group == "protection.crossplane.io") then
    return "Usage", resourceHealth
  end
  if (kind == "Composition" or kind == "CompositionRevision" or kind == "EnvironmentConfig"
    or kind == "DeploymentRuntimeConfig" or kind == "ControllerConfig" or kind == "ImageConfig" or kind == "StoreConfig"
    or kind == "ProviderConfig" or kind == "ClusterProviderConfig"
    or kind == "ProviderConfigUsage" or kind == "ClusterProviderConfigUsage")
    and map(spec.forProvider) == NONE and not isComposite() then
    return "Passive", passiveHealth
  end
  return "Resource", resourceHealth, synced
end

-- Rules for every family

local function isPaused(family)
  -- The controllers of these ignore the annotation.
  if family == "Passive" or family == "CompositeResourceDefinition" or family == "Usage" or family == "Lock"
    or family == "Operation" then
    return false
  end
  -- A CronOperation keeps ReconcilePaused until its next run.
  return map(metadata.annotations)["crossplane.io/paused"] == "true"
    or synced.reason == "ReconcilePaused" and family ~= "CronOperation"
end

-- Without a deletionMessage, Argo CD reports Progressing and lists the finalizers.
local function deletionHealth(paused)
  local function blocked(health, message, since)
    return { status = health, message = message, deletionMessage = message, since = since }
  end
  if paused then return blocked("Suspended", "Deletion is blocked: reconciliation is paused.") end -- 1
  if synced.status == "False" then -- 2
    -- Its ProviderConfig or its credentials went first, and will not come back.
    if contains(synced.message, "connect failed") then return blocked("Degraded", text(synced)) end
    -- A cloud refuses a delete until the dependents have gone. Deletion raises the generation, which dates other errors.
    if containsAny(synced.message, { "delete failed", "observe failed" })
      or number(synced.observedGeneration) > 0 and not isStale(synced) then
      return blocked(degradedIfLasting(synced, metadata.deletionTimestamp))
    end
  end
  if lastAsync.status == "False" and (lastAsync.reason == "AsyncDeleteFailure" or lastAsync.reason == "DestroyFailure") then -- 2
    return blocked(degradedIfLasting(lastAsync, metadata.deletionTimestamp))
  end
  return { status = "Progressing", message = "Pending deletion" } -- 3
end

local family, familyHealth, gate = classify()
gate = gate or NONE
local paused = isPaused(family)
if str(metadata.deletionTimestamp) ~= "" then return deletionHealth(paused) end
if paused then return { status = "Suspended", message = "Reconciliation is paused." } end -- 4
-- A controller that is down never catches up, nor does one that reports its error only as an event.
if isStale(gate) then return { status = "Degraded", message = "Waiting for the latest spec to be reconciled.", since = true } end -- 5
local health, message, since = familyHealth(family, gate)
local composed = health == "Healthy" and healthOf ~= nil and family == "Resource" and isComposite() and composedHealth() -- 30
if composed then return composed end
if health then return { status = health, message = message, since = since } end
-- The same can leave a status half written.
if type(listed) == "table" and #listed > 0 then return { status = "Degraded", message = PROVISIONING, since = true } end -- 23
return { status = "Progressing", message = PROVISIONING } -- 23
