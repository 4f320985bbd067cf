# Makes a root Application show the health of its children, and its sync waves wait for them. See docs/neighbours.md#app-of-apps.
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
  namespace: argocd
  labels:
    app.kubernetes.io/part-of: argocd
data:
  resource.customizations.health.argoproj.io_Application: |
    local spec, status = obj.spec or {}, obj.status or {}
    local sync, health, last = status.sync or {}, status.health or {}, status.operationState or {}

    local function progressing(message)
      return {status = "Progressing", message = message}
    end

    -- The controller leaves empty fields out of what it writes, but for those in Helm values, where false is a value.
    local function same(a, b, exactly)
      if type(a) ~= "table" and type(b) ~= "table" then
        return a == b or not exactly and (a or "") == (b or "")
      end
      a, b = a or {}, b or {}
      if type(a) ~= type(b) then return false end
      for key, value in pairs(a) do
        if not same(value, b[key], exactly or key == "valuesObject") then return false end
      end
      for key, value in pairs(b) do
        if a[key] == nil and not same(nil, value, exactly or key == "valuesObject") then return false end
      end
      return true
    end

    local function hasCurrentSources(record)
      if spec.sources and spec.sources[1] then return same(spec.sources, record.sources) end
      local hydrator = spec.sourceHydrator
      if hydrator then
        local from, source = hydrator.syncSource or {}, record.source or {}
        return same(from.path, source.path) and same(from.targetBranch, source.targetRevision)
      end
      return same(spec.source, record.source)
    end

    -- A root that manages itself would wait for its own sync.
    for _, resource in ipairs(status.resources or {}) do
      if resource.group == "argoproj.io" and resource.kind == "Application"
        and resource.name == obj.metadata.name and resource.namespace == obj.metadata.namespace then
        return nil
      end
    end

    -- An error may pass by itself, as when a repository times out or a project comes a moment late.
    for _, condition in ipairs(status.conditions or {}) do
      if condition.type == "InvalidSpecError" or condition.type == "ComparisonError" then
        return progressing(condition.message)
      end
    end

    -- An Application has no observedGeneration. What it was last compared to tells the same.
    local compared = sync.comparedTo or {}
    if not status.reconciledAt or not hasCurrentSources(compared) or not same(spec.destination, compared.destination) then
      return progressing("Waiting for the Application to be reconciled")
    end
    if obj.operation or last.phase == "Running" or last.phase == "Terminating" then
      return progressing(last.phase == "Running" and last.message or "Waiting for a sync to finish")
    end

    -- A failure counts only while it is about what is wanted now, or the sync that brings the fix would fail on it.
    local tried, dryRun = last.syncResult or {}, ((last.operation or {}).sync or {}).dryRun
    if (last.phase == "Failed" or last.phase == "Error") and not dryRun and hasCurrentSources(tried)
      and same(tried.revision, sync.revision) and same(tried.revisions, sync.revisions) then
      return {status = "Degraded", message = "The last sync failed: " .. (last.message or "")}
    end
    if sync.status ~= "Synced" then
      return progressing("Waiting for the Application to be synced")
    end
    if health.status == "Healthy" or health.status == "Degraded" or health.status == "Suspended" then
      return {status = health.status, message = health.message}
    end
    return progressing("The Application is " .. (health.status or "Unknown"))
