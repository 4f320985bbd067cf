-- Runs `script` on `obj`, which has no status, and returns Degraded with the error if that is why it fails.
--
-- The spec of obj is empty too, and a script may rightly count on a field that the CRD requires. So after a failure,
-- values are guessed for the missing fields that the script read. The script is cleared if, with some guess, it reads
-- the status and still gives an answer.

-- The script may assign to these globals.
local ipairs, pairs, pcall, setmetatable, tostring, type = ipairs, pairs, pcall, setmetatable, tostring, type

-- What the next check makes of a new resource is not this script's fault.
function nextHealth()
  return { status = "Progressing", message = "" }
end

local bare = obj
local statuses = { Healthy = true, Progressing = true, Degraded = true, Suspended = true, Missing = true, Unknown = true }
local guessable = { {}, "1", 1 }
-- These are in a table because, after a caught error, gopher-lua's closures no longer share a local with the chunk.
local search = { runsLeft = 200, seen = {}, blamed = nil }

-- watched copies a table, and notes in run each field that is read and is not there.
local function watched(source, path, guesses, run)
  local function adopt(value, at)
    return type(value) == "table" and watched(value, at, guesses, run) or value
  end
  local copy = {}
  for field, value in pairs(source) do
    copy[field] = adopt(value, path .. "." .. field)
  end
  return setmetatable(copy, {
    __index = function(_, field)
      local at = path .. "." .. tostring(field)
      if at == ".status" then
        run.readStatus = true
      elseif guesses[at] then
        return adopt(guesses[at], at)
      elseif not run.missing[at] then
        run.missing[at] = true
        run.missing[#run.missing + 1] = at
      end
      return nil
    end,
  })
end

local function attempt(guesses)
  search.runsLeft = search.runsLeft - 1
  local run = { missing = {} }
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
  end
  return run
end

local function isCleared(guesses, isFirst)
  local run = attempt(guesses)
  if not run.failure then
    -- A guess such as spec.paused can end the script before it comes to the status.
    return run.readStatus or isFirst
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
      if search.runsLeft > 0 and isCleared(guesses) then
        return true
      end
    end
    guesses[at] = nil
  end
  return false
end

if isCleared({}, true) or search.blamed == nil then
  return { status = "Healthy" }
end
return { status = "Degraded", message = search.blamed }
