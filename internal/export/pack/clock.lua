-- What grace.lua and stale.lua share. The three follow util/lua/healthcheck, and each script that needs them gets them on
-- one line: so a comment must have a line to itself.
local function map(v) return type(v) == "table" and v or {} end
local meta = map(obj.metadata)

-- os.time would read a date in the local zone. Go writes a time that was never set as the year 1, which gives false.
local function time(v)
  local y, m, d, h, n, s, zone = tostring(v):match("^(%d+)-(%d+)-(%d+)T(%d+):(%d+):(%d+)[.,]?%d*([Z+-].*)")
  if not y then return nil end
  local zh, zm = zone:match("(.%d+):(%d+)")
  local shift = zh and zh * 60 + zm * (zh:sub(1, 1) .. 1) or 0
  m = (m + 9) % 12
  y = y - math.floor(m / 10)
  d = d + y * 365 + math.floor(y / 4) - math.floor(y / 100) + math.floor(y / 400) + math.floor(m * 30.6 + 0.5) - 719469
  return y > 0 and ((d * 24 + h) * 60 + n - shift) * 60 + s
end

local function lastWrite(except)
  local last
  for _, e in ipairs(map(meta.managedFields)) do
    local t = map(e).subresource ~= except and time(map(e).time)
    if t and t > (last or 0) then last = t end
  end
  return last
end

local grace, typo = 600
local given = map(meta.annotations)["argocd.argoproj.io/health-grace"]
if given ~= nil and given ~= "never" then
  local sum, units = 0, {h = 3600, m = 60, s = 1, ms = 1e-3, us = 1e-6, ["\194\181s"] = 1e-6, ns = 1e-9}
  given = tostring(given)
  local rest = given:gsub("^%+", ""):gsub("([%d.]+)([^%d.]+)", function(n, unit)
    local count = n ~= "." and tonumber(n:find("%.") and n or n .. ".")
    if count and units[unit] then sum = sum + count * units[unit] return "" end
  end)
  if rest == "" and given:find("%d") or given == "0" then grace = sum else typo = true end
end
