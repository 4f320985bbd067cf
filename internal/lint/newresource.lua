-- Tries `script` on `obj`, which is new. One of the functions in `ask` is called after this text.
--
-- The spec of obj is empty, and a script may rightly count on a field that the CRD requires. So values are guessed for
-- the missing fields that the script read. The script is cleared if, with some guess, it reads the status and still
-- gives a sound answer.

-- The script may assign to these globals.
local ipairs, pairs, pcall, setmetatable, tostring, type = ipairs, pairs, pcall, setmetatable, tostring, type

local bare = obj
local statuses = { Healthy = true, Progressing = true, Degraded = true, Suspended = true, Missing = true, Unknown = true }
local guessable = { {}, "1", 1 }
-- These are in a table because, after a caught error, gopher-lua's closures no longer share a local with the chunk.
local search = { runsLeft = 200, seen = {}, blamed = nil }

-- watched copies a table, and notes in run each field that is read and is not there.
local function watched(source, path, guesses, run)
  local function adopt(value, at)
    run.inStatus[at] = at == ".status" or run.inStatus[path]
    return type(value) == "table" and watched(value, at, guesses, run) or value
  end
  local copy = {}
  for field, value in pairs(source) do
    if source ~= bare or field ~= "status" then
      copy[field] = adopt(value, path .. "." .. field)
    end
  end
  return setmetatable(copy, {
    __index = function(_, field)
      local at = path .. "." .. tostring(field)
      if at == ".status" then
        run.readStatus = true
        return adopt(bare.status, at)
      elseif guesses[at] then
        return adopt(guesses[at], at)
      elseif not run.missing[at] and not run.inStatus[path] then
        run.missing[at] = true
        run.missing[#run.missing + 1] = at
      end
      return nil
    end,
  })
end

local function attempt(guesses)
  search.runsLeft = search.runsLeft - 1
  local run = { missing = {}, inStatus = {} }
  obj = watched(bare, "", guesses, run)
  local ok, result = pcall(script)
  if not ok then
    run.failure = tostring(result)
  elseif result ~= nil and not (type(result) == "table" and statuses[result.status or ""]) then
    run.failure = "it returns no valid status"
    local word = type(result) == "table" and result.status or result
    if type(word) == "string" and word ~= "" then
      run.failure = run.failure .. ', but "' .. word .. '"'
    end
  elseif result ~= nil then
    run.status = result.status
  end
  return run
end

-- soundRun returns a run that gives an answer, and leaves its guesses in place. It returns false if it finds none.
local function soundRun(guesses, isFirst)
  local run = attempt(guesses)
  if not run.failure then
    -- A guess such as spec.paused can end the script before it comes to the status.
    return (run.readStatus or isFirst) and run
  end
  search.seen[run.failure] = (search.seen[run.failure] or 0) + 1
  -- Report the failure that is seen most often, since it depends least on the guesses.
  local alwaysFails = isFirst and #run.missing == 0
  if (run.readStatus or alwaysFails) and (search.blamed == nil or search.seen[run.failure] > search.seen[search.blamed]) then
    search.blamed = run.failure
  end
  if search.seen[run.failure] > 1 then
    return false
  end
  for _, at in ipairs(run.missing) do
    for _, guess in ipairs(guessable) do
      guesses[at] = guess
      local cleared = search.runsLeft > 0 and soundRun(guesses)
      if cleared then
        return cleared
      end
    end
    guesses[at] = nil
  end
  return false
end

-- Each returns Degraded if it finds the mistake.
local ask = {}

function ask.fails()
  if soundRun({}, true) or search.blamed == nil then
    return { status = "Healthy" }
  end
  return { status = "Degraded", message = search.blamed }
end

function ask.isHealthy()
  local guesses = {}
  local run = soundRun(guesses, true)
  if not (run and run.readStatus and run.status == "Healthy") then
    return { status = "Healthy" }
  end
  -- The script may wait for what the spec asks for, such as replicas, and this spec asks for nothing.
  for _, at in ipairs(run.missing) do
    if at ~= ".metadata.deletionTimestamp" then
      for _, guess in ipairs({ 1, { "1" } }) do
        guesses[at] = guess
        local other = attempt(guesses)
        if other.readStatus and other.status == "Progressing" then
          return { status = "Healthy" }
        end
      end
      guesses[at] = nil
    end
  end
  return { status = "Degraded" }
end
