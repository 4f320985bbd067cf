-- Each paragraph is a script that leaves its answer in n, and that stock runs in about a tenth of a second or less.
for _, host in ipairs(obj.hosts) do if not obj.log:find("FAILED " .. host, 1, true) then n = n + 1 end end

for _, host in ipairs(obj.hosts) do n = n + obj.log:find(host, 1, true) end

local function seconds(run)
  local y, mo, d, h, mi, s = run.at:match("(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)")
  return os.time({year = y, month = mo, day = d, hour = h, min = mi, sec = s})
end
table.sort(obj.runs, function(a, b) return seconds(a) > seconds(b) end)
n = obj.runs[1].at

for i = 1, 5e4 do n = os.date("!%Y-%m-%d", i * 3600) end

local os = require("os")
for i = 1, 5e4 do n = n + os.time({year = 2026, month = 1, day = i}) % 7 end

for i = 1, 1000 do n = n + #obj.log:lower() end

for i = 1, 4e4 do n = n + #obj.log:sub(i, i + 30000) end

for _ = 1, 10 do for _, host in ipairs(obj.hosts) do if host ~= obj.log and host > obj.log then n = n + 1 end end end

local seen = {[obj.log] = 1}
for _ = 1, 1e4 do n = n + seen[obj.log] end

local function fail() for _ = 1, 300 do end error("no") end
for _ = 1, 5000 do if not pcall(fail) then n = n + 1 end end

local function last(i) if i == 0 then return "done" end return last(i - 1) end
for _ = 1, 4000 do n = last(100) end

local function first(...) return (...) end
for i = 1, 3e5 do n = first(i) end

for i = 1, 7e5 do n = {i, i} end
n = n[1]

for _ = 1, 500 do n = n + #table.concat(obj.hosts) end

for _ = 1, 1000 do table.sort(obj.hosts) end
n = obj.hosts[1]

local left = {}
for _, host in ipairs(obj.hosts) do left[host] = true end
for i = 2, #obj.hosts do left[obj.hosts[i]] = nil end
for _ = 1, 1e5 do n = next(left) end

local held = {}
for i = 1, 12000 do held[i] = {index = i} end
for i = 1, 3e5 do n = #{i} + #held end
