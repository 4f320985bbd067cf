-- One script a line. Each must end as it does on stock, with and without useOpenLibs.

-- Reading the object
return say(next(obj.metadata.labels))
return say(next(obj.metadata.annotations), next(obj.spec.holes, 1))
return say(next(obj.metadata.labels, "only"))
return say(rawget(obj, "kind"), rawget(obj.status, "absent"), rawequal(obj.status, obj.status))
return say(#obj, #obj.status, #obj.status.conditions, #obj.spec.holes, #obj.kind)
return say(obj.spec.holes[2], obj.spec.holes[3], obj.spec.nested[1][2], obj.spec.nested[2][1].a)
return say(obj.spec.nothing, obj.spec.flag, obj.spec.ratio, obj[1], obj[true], obj[obj], obj[nil])
return say(obj.status == obj.status, obj.status.conditions == obj.status.conditions, obj.spec == obj.status)
local before = obj.status.health for _ in pairs(obj.status) do end return say(before == obj.status.health)
local first = obj.status for i = 1, 200 do assert(obj.status == first and obj.kind == "Widget") end return say(obj.absent)
local n = 0 for _ in pairs(obj.spec) do n = n + 1 end return say(n)
local n = 0 for _ in ipairs(obj.spec) do n = n + 1 end return say(n, unpack(obj.spec))
local step = pairs({}) return say(step(obj.metadata.labels))
local seen = {[obj.status] = 1} return say(seen[obj.status])
return say(getmetatable(obj), getmetatable(obj.status), type(obj.status))
return say(table.concat(obj.spec.holes, "+"), table.getn(obj.spec), table.maxn(obj.spec.holes))
return say(string.gsub("only none", "%a+", obj.metadata.labels))
return say(os.time(obj.spec.date))
return say(require("os").time(obj.spec.date))
return obj.status.absent.field
return obj.kind.field.more
return obj.status < obj.spec
return obj.status + 1
return obj.status()

-- Writing to the object
obj.leak = 1 obj.status.leak = 2 obj.metadata.name = "other" return say(obj.leak, obj.status.leak, obj.metadata.name, obj.kind)
obj.status = nil return say(obj.status, obj.kind)
obj.metadata.labels.only = nil return say(next(obj.metadata.labels))
local held = obj.status.health held.status = "Healthy" obj.status.x = 1 return obj.status.health
obj.metadata.labels.a = 1 local m = "" for k in pairs(obj.metadata.labels) do m = m .. k end return say(m)
table.sort(obj.status.conditions, function(a, b) return a.type < b.type end) return say(obj.status.conditions[1].type)
table.remove(obj.status.conditions, 1) return say(#obj.status.conditions)
table.insert(obj.metadata.labels, "x") local m = "" for k, v in pairs(obj.metadata.labels) do m = m .. k .. v end return say(m)
obj[nil] = 1
obj[0 / 0] = 1
rawset(obj, "kind", "Other") return say(obj.kind, obj.apiVersion)
setmetatable(obj.status, {__index = function(_, k) return k end}) return say(obj.status.absent, obj.status.health.status)
obj = nil return say(obj)

-- Leaving things behind
leak = 1 hs = {status = "Healthy"} return hs
leak = 1 error("after a write")
function leak() end type = "x" pairs = nil string = 1 os = 2 return say(type)
_G.leak = 1 return say(leak)
getfenv(1).leak = 1 return say(leak)
setfenv(0, {}) return say(1)
setmetatable(_G, {__index = function() return 1 end}) return say(leak)
table.leak = 1 table.insert = nil return say(table.leak)
local t = table t.leak = 1 return say(table.leak)
local t = leak or table local f = t.insert t.leak = f return say(1)
local function f(t) t.leak = 1 end f(table) f(math or {}) return say(1)
string.leak = {x = 1} return say(("").leak.x)
string.__index.leak = {x = 1} return say(("").leak.x)
local s = ("")["__" .. "index"] s.leak = {x = 1} s.upper = nil s.__add = function() return 7 end return say(("").leak.x, string.leak.x, "a" + 1)
obj.kind.__index.leak = {x = 1} return say(1)
getmetatable("").leak = {x = 1} return say(1)
setmetatable(1, {__index = {x = 1}}) return say((2).x)
require("os").leak = 1 return say(require("os").leak)
os = require("os") os.leak = 1 return say(os.leak)
require("table").leak = 1 return say(table.leak)
local r = require r("_G").leak = 1 return say(leak)
require("os" and "table").leak = 1 return say(table.leak)
package.loaded.os = {leak = 1} return say(require("os").leak)
package.preload.os = function() return {leak = 1} end return say(require("os").leak)
package = nil return say(require("os").leak)
module("leak") return {status = "Healthy"}
actionParams.leak = 1 return say(type(actionParams), next(actionParams))
loadstring("leak = 1")() return say(leak)
getfenv(print).leak = 1 return say(leak)

-- Libraries
return say(type(os), type(string), type(math), type(io), type(table), type(dofile), type(coroutine), arg, ...)
local os = require("os") return say(os.date("!%Y-%m-%d", 86400), os.exit, os.getenv, os == require("os"))
return say((pcall(require, "string")), require("table") == table, require("_G") == _G)
return say(string.find("a", "a"))
return say(("a"):upper(), ("a"):rep(3), ("abc"):reverse(), ("abc"):byte(1, -1))
return say(string.rep("a", -1), string.rep("", 1e9), string.rep(12, 2), string.char(65, 66))
return say(string.rep("a"))
return say(string.find("a.b", ".", 1, true), string.find("abc", "(b)()"), string.find("abc", ""), string.find("abc", "c", -1), string.find("abc", "z"))
return say(string.find("abc", "bc"), string.find(123, 2), string.find("", "a"), string.find("a\0b", "\0"))
return say(string.find("abc", "b", 10))
return say(string.find("abc", "b", 10, true))
return say(string.find("abc", "("))
return say(string.find(nil, "a"))
return say(string.find("a"))
return say(string.match("k=v", "(%w)=(%w)"), string.match("abc", "()b"), string.match("abc", "z"))
return say(string.match(12345, 3), string.match("abc", "^b"), string.match("abc", ".", -1))
return say(("x"):rep(2000):match("^(x)(x?)"), ("x"):rep(2000):sub(-3), ("ab"):rep(2000):find("(ba)", 100))
local m = "" for k, v in ("a=1,b=2"):gmatch("(%w)=(%w)") do m = m .. k .. v end return say(m)
local n = 0 for w in ("ab "):rep(3000):gmatch("%a*") do n = n + #w + 1 end return say(n)
return say(("a"):gmatch("("))
return say(("hello"):gsub("l", "[%0]")), say(("hello"):gsub("(h)(e)", "%2%1%%"))
return say(("hello"):gsub("l", "L", 1))
return say(("hello"):gsub("h", "L", 0))
return say(("hello"):gsub("", "-"))
return say(("hello"):gsub("^h", "%x%"))
return say(("hello"):gsub("l", "%2"))
return say(("hello"):gsub("l", 1))
return say(("hello"):gsub("()l", {[3] = "three"}))
return say(("hello"):gsub("(h)(e)", function(a, b) return b .. a, "ignored" end))
return say(("hello"):gsub(".", function(c) if c == "l" then return false elseif c == "o" then return {} end end))
return say(("hello"):gsub(".", function() error("inside") end))
return say(#("a "):rep(3000):gsub(" ", "__"))
return say(string.format("%5d|%-5s|%q|%.2f|%x|%%|%s", 1, "a", "b\n", 0.125, 255, nil), string.format("%"), string.format("%d"))
return say(string.format())
local t = {} for i = 1, 3000 do t[i] = "x" end return say(#table.concat(t, ","))
return say(table.concat({1, 2.5, "c"}, "-", 2), table.concat({}, "x"), table.concat({"a"}, "x", 5, 9))
return say(table.concat({1, {}}))
return say(table.concat(nil))
local t = {1, 2} table.insert(t, 1, 0) table.insert(t, 9, 9) table.insert(t, -1, 5) return say(#t, t[-1], table.remove(t, 1), table.remove(t), table.remove({}, 3))
return say(table.insert({}))
return say(table.insert(nil, 1, 1))
return say(table.remove("x", 1))
return say(table.sort({1, "a"}))
return say(tonumber("0x1f"), tonumber("z", 36), tonumber({}), tostring(1e100), select(-1, 1, 2), unpack({1, 2, 3}, 2))
return say(collectgarbage("count"))
return say(pcall(error, "x"), pcall(error), pcall(nil), select(2, pcall(error, {1}))[1])
return say(xpcall(function() error("x") end, function(e) return "handled " .. e end))
local n = 0 local function add() n = n + 1 end pcall(error, "x") add() return say(n)
local co = coroutine.create(function(a) local b = coroutine.yield(a .. "!") error(b) end) return say(select(2, coroutine.resume(co, "a")), coroutine.resume(co, "b"))
local t = {} for v in coroutine.wrap(function() for i = 1, 3 do coroutine.yield(i) end end) do t[#t + 1] = v end return say(unpack(t))
return say(coroutine.wrap(function() local t = {} for i = 1, 3000 do t[i] = i end return select("#", unpack(t)) end)())
return say(coroutine.create(1))
return say(xpcall(error, debug.traceback) == false, os.difftime(5, 3), type(os.clock()), os.setlocale("C"), type(newproxy(true)))
return say(xpcall(function(...) return select("#", ...), 2 end, error, 1))
return say(pcall(setmetatable({}, {__call = function(_, a) return a, nil end}), 1))
return say(xpcall(print))
return say(pcall(coroutine.wrap(function() error("inside") end)))
return say(load(function() return {} end))
local parts = {"return ", 1, " +", "", "2"} return say(load(function() return table.remove(parts, 1) end, "name"))
local t = {3, 1, 2} table.sort(t) return say(pcall(table.sort, t, nil), unpack(t))
return say(loadstring("return 1 .. ...")("x"), loadstring("if", "name"))
local parts = {"return ", "1"} return say(load(function() return table.remove(parts, 1) end)())

-- What guards rewrite
return say(1 .. 2, "a" .. 0.5 .. "b", ("a" .. "b") .. ("c" .. "d"), 2 ^ 53 .. "")
return "a" .. nil .. "b"
return obj.status .. "a"
return "a" .. true
local function two() return "a", "b" end return say("x" .. two(), two() .. two())
local function f(...) return "x" .. ... end return say(f("a", "b"), pcall(f))
local function none() end return say("x" .. none())
local t = setmetatable({}, {__concat = function(a, b) return {type(a), type(b), b} end}) local r = "a" .. "b" .. t .. "c" .. 1 return say(r)
local t = setmetatable({}, {__concat = function(a, b) return type(a) .. type(b) end}) return say("a" .. "b" .. t .. "c" .. 1, t .. t)
local function f(a, s) local kept = "kept" s = s .. a return s, kept end return say(f("1", "2"))
local function f(a, s) local kept = "kept" s, a = s .. a, 5 return s, a, kept end return say(f("1", "2"))
local function f(s) local kept = "kept" s = s and s .. "x" or "none" return s, kept end return say(f("1"), f())
local u = "u" local function f() u = u .. "v" g = u .. "w" obj.x = u .. "x" end f() return say(u, g, obj.x)
local a, b = "a", "b" a, b = b .. "1", a .. "2" return say(a, b)
local t = {"a" .. "b", k = "c" .. "d", ["e" .. "f"] = 1, "g" .. "h"} return say(t[1], t[2], t.k, t.ef, #t)
local function three() return 1, 2, 3 end return say(#{three()}, #{three(), three()}, #{(three())}, next({}), next({7}))
local t = {} t[""] = 1 t.a = 2 local m = "" for k in pairs(t) do m = m .. "<" .. k end return say(m)
local t = {} t.z = 1 t.a = 2 t[2] = 3 t[1] = 4 local m = "" for k in pairs(t) do m = m .. k end return say(m)
local order = "" local function at(x) order = order .. x return x end local t = {} local function get() at("t") return t end get()[at("k")] = at("v") return say(order, t.k)
local t, u = {}, {} local function key() u[1] = "inner" return "k" end t[key()], u[key()] = 1, 2 return say(t.k, u.k, u[1])
local t, i = {}, 1 t[i], t[i + 1] = "a", "b" t[100000] = 1 t[1e9] = 2 t[-1] = 3 t[0.5] = 4 return say(t[1], t[2], #t, t[1e9], t[-1], t[0.5])
local t, k = nil, "key" t[k] = 1
local t = {} t[t.absent] = 1
return {[obj.absent] = 1}
local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v .. "!") end}) t[1] = "a" return say(t[1])
local a, b = "a", 1 return say(a == b, a ~= b, a < "b", pcall(function() return a < b end))
local m = {__eq = function() return 1 end, __lt = function(a, b) return a[1] < b[1] end} local a, b = setmetatable({1}, m), setmetatable({2}, m) return say(a == b, a ~= b, a < b, a > b, a <= b, a >= b)
local t, n = {a = 1}, 0 for k, v in next, t, nil do n = n + v end return say(n)
local n = 0 for i = 1, 3 do if i == 2 then goto continue end local t = {i} n = n + t[1] ::continue:: end return say(n)
local n = 0 repeat local t = {n} n = n + 1 until #{t[1]} + n > 3 return say(n)
local function f(...) return arg.n, arg[1] end return say(f("a", "b"))
local function count(n) if n == 0 then return "done" end return count(n - 1) end return say(count(50000))
local t = {} function t.f() return 1 .. 2 end function t:g() return self.f() .. 3 end return say(t:g())
local m = "" for i = 1, 2000 do m = m .. "resource number " .. i .. " is not ready, because of a fairly long reason\n" end return say(#m)

-- Results and errors
return
return nil
return "Healthy"
return 1
return false
return print
return {status = "Healthy"}, nil
return 1, {status = "Healthy"}
return obj.status.health
return obj.metadata
return {message = "no status"}
return {status = ""}
return {status = "healthy"}
return {Status = "Healthy", MESSAGE = "m"}
return {status = "Healthy", Status = "Degraded", STATUS = "Missing"}
return {status = "Progressing", message = "m", deletionMessage = "d"}
return {status = "Healthy", message = "half \195 <&> \0"}
return {status = "Healthy", reason = "r", count = 1, list = {1, 2}, all = obj}
return {status = "Healthy", f = print}
return {status = "Healthy", n = 0 / 0}
return {status = "Healthy", "mixed"}
return {[2] = "sparse"}
return {[true] = 1}
local t = {status = "Healthy"} t.self = t return t
return {status = "Healthy", a = obj.status, b = obj.status}
return setmetatable({status = "Healthy"}, {__index = {message = "unseen"}})
error("boom")
error("no line", 0)
error({code = 1})
error(obj.status)
error()
error("%d %s")
assert(false, "why")
local function f() error("caller", 2) end f()
if then
return {
break
goto nowhere
