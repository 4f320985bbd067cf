# Scripts that must end in an error, by the words that it has. All run with useOpenLibs.
steps:
  loop: while true do end
  repeat: repeat until false
  goto: "::again:: local t = {} goto again"
  counting: local n = 0 while true do n = n + 1.5 end
  loop under pcall: pcall(function() while true do end end) return {status = "Healthy"}
  pcall in a loop: while true do pcall(function() while true do end end) end
  pcall as a tail call: return pcall(function() while true do end end)
  loop in the handler of xpcall: xpcall(error, function() while true do end end) return {status = "Healthy"}
  loop under xpcall: while true do xpcall(function() while true do end end, function() return 1 end) end
  caught errors: while true do pcall(error, "x") end
  caught stack overflows: local function f() return 1 + f() end while true do pcall(f) end
  caught errors on a deep stack: local function f() while true do pcall(f) end end f()
  caught errors after tail calls: local function f(n) if n > 0 then return f(n - 1) end while true do pcall(error) end end f(1e5)
  loop in a comparator: table.sort({3, 2, 1}, function() while true do end end)
  loop in a metamethod: "return setmetatable({}, {__index = function() while true do end end}).x"
  loop in gsub: string.gsub("a", ".", function() while true do end end)
  loop in a coroutine: coroutine.wrap(function() while true do end end)()
  resuming: local co = coroutine.wrap(function() while true do coroutine.yield() end end) while true do co() end
  short-lived coroutines: while true do coroutine.wrap(function() end)() end
  tail calls: local function f() return f() end return f()
  mutual tail calls: function f(x) return g(x) end function g(x) return f(x) end f(1)
  short-lived tables: while true do local t = {} t.a = 1 end
  short-lived lists: while true do local t = {1} t[2] = 2 end
  tables in a condition: while {} do end
  argument tables: local function f(...) end while true do f(1, 2) end
  closures: local a, b = 1, 2 while true do local c = 3 local f = function() return a + b + c end end
  reading the object: while true do local x = obj.status.conditions[1].type end
  iterating a list: local t = {} for i = 1, 1000 do t[i] = i end while true do for _ in ipairs(t) do end end
  calling the library: while true do math.floor(math.pow(1.5, 2.5)) type(obj) end
  writing globals: x = 0 while true do x = x + 1.5 y = x z = y end
  writing fields: local t = {} while true do t.a = 1 t.b = 2 t.a = nil t.b = nil end
  iterating the object: while true do for _ in pairs(obj) do end end
  appending: local m = "" while true do m = m .. "x" end
  joining numbers: local n = 0.5 while true do n = n + 1 local s = n .. n end
  formatting: while true do string.format("%s %d %5.2f", "a", 1, 2.5) end
  tostring: while true do tostring(0.1) tostring(obj) end
  dates: local os = require("os") while true do os.date("*t") end
  dates as text: while true do os.date() end
  long dates: local format = ("%c"):rep(1e4) while true do os.date(format) end
  dates of percent signs: local format = ("%%"):rep(1e5) while true do os.date(format) end
  times: while true do os.time({year = "2026", month = "12", day = "25"}) end
  times from long strings: local date = {year = ("1"):rep(1e5)} while true do os.time(date) end
  printing: while true do print() end
  printing many values: local t = {} for i = 1, 200 do t[i] = i % 2 == 0 and obj or i / 7 end while true do print(unpack(t)) end
  printing long strings: local s = ("x"):rep(1e5) while true do print(s) end
  printing many lines: local s = ("\n"):rep(1e4) while true do print(s) end
  tracebacks: local function f(n) if n > 0 then f(n - 1) end while true do debug.traceback() end end f(200)
  errors in coroutines: local function f() return 1 + f() end while true do pcall(coroutine.wrap(f)) end
  loading: while true do loadstring("return 1") end
  loading many constants: local t = {} for i = 1, 2000 do t[i] = i end local s = "return " .. "{" .. table.concat(t, ",") .. "}" while true do loadstring(s) end
  equal long strings: local a, b = ("x"):rep(1e6), ("x"):rep(1e6) while a == b do end
  copying long strings outside ASCII: local s = ("é"):rep(1e5) while true do s:upper() end
  garbage beside much memory: local t = {} for i = 1, 15000 do t[i] = {a = i} end while true do local x = {t} end
  collecting garbage: while true do collectgarbage() end
  comparing long strings: local a, b = ("x"):rep(1e6), ("x"):rep(1e6) while a <= b do end
  long keys: local t, k = {}, ("x"):rep(1e6) for i = 1, 20 do t["k" .. i] = i end while true do local v = t[k] end
  copying long strings: local s = ("x"):rep(1e6) while true do s:upper() end
  parsing long strings: local s = ("1"):rep(1e6) while true do tonumber(s) end
  searching: local s = ("x"):rep(1e6) while true do s:find("xy", 1, true) end
  short patterns: while true do string.match("2026-12-25", "(%d+)-(%d+)") end
  patterns on a long string: local s = ("x"):rep(1e5) while true do s:find("y") end
  replacing often: local s = ("a "):rep(150000) while true do s:gsub(" ", "_") end
  replacing by a table: local s = ("a "):rep(1000) while true do s:gsub("%a", {a = "b"}) end
  replacing by a function: local s = ("a "):rep(1000) while true do s:gsub("%a", string.len) end
  replacing by captures: local s, r = ("a "):rep(100), ("%1%2"):rep(100) while true do s:gsub("()(a?)", r) end
  iterating matches: local s = ("a "):rep(1000) while true do for _ in s:gmatch("(%a)()") do end end
  words in a loop: local m = ("abcdefg"):rep(57) while not m:find("%w+ %w+ failed") do end
  wildcards in a loop: local m = ("error in spec "):rep(150) while not m:match(".*error.*spec.*denied") do end
  lazy wildcards in a loop: local m = ("a"):rep(1e5) while not m:match(".-a.-a.-b") do end
  optional items in a loop: local m, p = ("a"):rep(300), ("a?"):rep(300) .. "b" while not m:match(p) do end
  long patterns: local p = ("[a-z%d]"):rep(1000) while true do string.match("", p) end
  malformed patterns: local p = ("("):rep(5e4) while true do pcall(string.match, "", p) end
  long plain patterns: local s, p = ("a"):rep(1e6), ("a"):rep(1e3) .. "b" while true do s:find(p) end
  back-references: return ("a"):rep(200):match("(a*)(a*)(a*)(a*)(a*)%1%2%3%4%5b")
  long back-references: return ("a"):rep(1e6):match("(a*)%1b")
  unbalanced text: return ("("):rep(1e6):match("%b()")
  reading far keys: local seen = {[1234567] = true} while true do local x = seen[7654321] end
  iterating far keys: local seen = {} for i = 1, 1000 do seen[i * 9973] = i % 2 == 0 or nil end while true do for _ in pairs(seen) do end end
  measuring far keys: "local seen = {} for i = 1, 1000 do seen[i * 9973] = nil end while #seen == 0 do end"
  short-lived far keys: while true do local t = {[1e7] = 1} t[2e7] = 2 end
  sorting: local t = {} for i = 1, 1e4 do t[i] = i * 7919 % 10007 end while true do table.sort(t) table.sort(t, rawequal) end
  unpacking: local t = {} for i = 1, 2000 do t[i] = i end while true do unpack(t) end
  joining lists: local t = {} for i = 1, 2000 do t[i] = i end while true do table.concat(t) end
  inserting at the front: local t = {} while true do table.insert(t, 1, 1) end
  emptying a list too far: "local t = {} for i = 1, 5000 do t[i] = i end while #t >= 0 do t[#t] = nil end"
  refilling an emptied list: local t = {} t[1e5] = nil while true do table.insert(t, 1) t[1] = nil end
  endless work list: local todo, n = {root = true}, 0 while next(todo) do todo[next(todo)] = nil n = n + 1 todo["child" .. n] = true end
  iterating a sparse list: local seen = {} seen[65535] = true while true do for port in pairs(seen) do end end
  backtracking: local text = ("all is well "):rep(40) while not text:find(".*failed") do end
  appending to two messages: local a, b = "", "" while true do a = a .. "x" b = b .. "y" end
  short-lived sparse lists: while true do local t = {} t[4000] = 1 end
memory:
  doubling by ..: local s = "x" while true do s = s .. s end
  doubling under pcall: local s = "x" while true do pcall(function() s = s .. s end) end
  doubling in a coroutine: coroutine.wrap(function() local s = "x" while true do s = s .. s end end)()
  doubling in loadstring: loadstring('local s = "x" while true do s = s .. s end')()
  doubling in another environment: setfenv(1, {}) local s = "x" while true do s = s .. s end
  doubling by rep: local s = "x" while true do s = s:rep(2) end
  doubling by format: local s = "x" while true do s = ("%s%s"):format(s, s) end
  doubling by quoting: local s = '"' while true do s = ("%q"):format(s) end
  doubling by table.concat: local s = "x" while true do s = table.concat({s, s}) end
  doubling by the separator: local s = "x" while true do s = table.concat({"", "", ""}, s) end
  doubling by a gsub function: local s = "x" while true do s = ("ab"):gsub(".", function() return s end) end
  doubling by a gsub table: local s = "x" while true do s = ("aa"):gsub(".", {a = s}) end
  doubling by a gsub replacement: local s = "x" while true do s = ("aa"):gsub(".", s) end
  many operands: local s = ("x"):rep(4e6) return s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s .. s
  one huge rep: return string.rep("x", 8e9)
  overflowing rep: return string.rep("xxxx", 2 ^ 62)
  wide formats: return ("%999999[1]d"):rep(1000):format(1)
  one argument many times: return ("%[1]s"):rep(1000):format(("x"):rep(1e6))
  growing list of tables: local t = {} while true do t[#t + 1] = {a = 1} end
  growing list of empty tables: local t = {} while true do local item = {} item.a = 1 table.insert(t, item) end
  growing list of strings: local t, s = {}, ("x"):rep(1e4) while true do t[#t + 1] = s .. table.getn(t) end
  coroutines: local t = {} while true do t[#t + 1] = coroutine.create(print) end
  nested coroutines: local function f() coroutine.wrap(f)() end f()
  list with a huge key: local seen = {} seen[60000000] = true return table.concat(seen)
  list with a huge key in its constructor: for _ in ipairs({[60000000] = true}) do end
  list with a huge key set to nil: local seen = {} seen[60000000] = nil table.insert(seen, 1)
  list used while a huge key is set: local seen = {} seen[60000000] = unpack(seen)
  huge key under a metatable: setmetatable({}, {})[60000000] = true
  huge key by rawset: rawset({}, 60000000, true)
  huge key by insert: table.insert({}, 60000000, true)
  huge key in the object: obj.status[60000000] = true
  many sparse lists: local t = {} while true do t[#t + 1] = {[4000] = true} end
  doubling in load: local code = {'local s = "x" while true do s = s .. s end'} load(function() return table.remove(code) end)()
  endless source: local piece = ("x = 1 "):rep(1e4) load(function() return piece end)
  loaded functions kept: local t = {} while true do t[#t + 1] = loadstring("return 1") end
  huge pattern: return ("x"):match(("("):rep(4e6))
  huge replacement: return ("x"):rep(1e4):gsub(".", ("y"):rep(1e4))
  replacements within replacements: local s = ("x"):rep(1e6) .. "y" local function f() return s:gsub("y", f) end f()
  iterations kept: local t, s = {}, ("x"):rep(1e4) while true do t[#t + 1] = {s:gmatch(".")} end
# These reach both limits at about the same time.
the script:
  growing object: while true do table.insert(obj.status.conditions, {}) end
  chain of tables: local t while true do t = {t} end
  formatting a table: local t = {} while true do t[#t + 1] = string.format("%d", t) end
  naming tables: while true do tostring({}) end
  appending lines: local m, line = "", ("x"):rep(100) while true do m = m .. line end
  growing list: local t = {} while true do t[#t + 1] = true end
  growing list by insert: local t = {} while true do table.insert(t, "x") end
  growing map: local t, n = {}, 0 while true do n = n + 1 t["k" .. n] = n end
  growing map of deleted keys: local t, n = {}, 0 while true do n = n - 1 t[n] = 1 t[n] = nil end
  growing globals: local n = 0 while true do n = n + 1 _G["k" .. n] = n end
  chain of closures: local f while true do local g = f f = function() return g end end
  doubling by a capture: local s = "x" while true do s = s:gsub(".+", "%0%0") end
  many repetitions on a long text: return ("a"):rep(1e6):match((".*"):rep(1000) .. "b")
  growing set of far keys: local seen, n = {}, 0 while true do n = n + 1 seen[1e6 + n * 7919 % 6e7] = true end
  doubling each character: local s = "x" while true do s = s:gsub(".", "%0%0") end
  every character: for _ in ("x"):rep(8e6):gmatch(".") do end
  parts of long strings: local t, s = {}, ("x"):rep(1e6) while true do t[#t + 1] = (s .. table.getn(t)):sub(1, 10) end
  captures of long strings: local t, s = {}, ("x"):rep(1e6) while true do t[#t + 1] = (s .. table.getn(t)):match("x") end
  caught long errors: local t, s = {}, ("x"):rep(1e6) while true do t[#t + 1] = select(2, pcall(error, s)) end
  argument tables kept: local function f(...) return arg end local t while true do t = f(t) end
result is larger:
  long message: return {status = "Healthy", message = ("x"):rep(8e6)}
  one string many times: local t, s = {}, ("x"):rep(1e5) for i = 1, 1e4 do t[i] = s end return {status = "Healthy", extra = t}
  long list: local t = {} for i = 1, 3e5 do t[i] = true end return t
  list with a far key: return {status = "Healthy", [60000000] = true}
result is nested:
  deep field: local t = {} for i = 1, 10000 do t = {t} end return {status = "Healthy", extra = t}
  deep message: local t = {} for i = 1, 10000 do t = {t} end return {status = "Healthy", message = t}
stack overflow:
  tail calls with ever more arguments: local function walk(n, ...) return walk(n + 1, n, ...) end return walk(1)
  recursion: local function f() return 1 + f() end return f()
