package healthvm

import (
	"context"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func TestMain(m *testing.M) {
	// No test may depend on how busy the machine is.
	maxDuration = time.Hour
	m.Run()
}

func TestTheBackstopEndsARun(t *testing.T) {
	defer func(usual time.Duration) { maxDuration = usual }(maxDuration)
	maxDuration = -1
	_, err := newRuntime().Evaluate(nil, `for i = 1, 1e4 do end`, false)
	require.EqualError(t, err, context.DeadlineExceeded.Error())
}

func TestMistakesEndInAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("each takes up to a second")
	}
	// Some print without end, so the test runs alone.
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	require.NoError(t, err)
	defer null.Close()
	defer func(usual *os.File) { os.Stdout = usual }(os.Stdout)
	os.Stdout = null
	text, err := os.ReadFile("testdata/mistakes.yaml")
	require.NoError(t, err)
	var byError map[string]map[string]string
	require.NoError(t, yaml.UnmarshalStrict(text, &byError))
	r := newRuntime()
	for want, scripts := range byError {
		for name, script := range scripts {
			t.Run(name, func(t *testing.T) {
				// An endless script only repeats itself, so its caller leaves it a tenth of the steps.
				var chain Chain
				if want == "steps" || want == "the script" {
					chain.Caller = &Caller{meter: &meter{steps: maxSteps - maxSteps/10, headroom: maxMemory}}
				}
				_, _, err := r.EvaluateInChain(widget(), script, true, chain)
				require.ErrorContains(t, err, want)
				assert.Equal(t, "Widget", message(t, r, widget(), "return obj.kind"))
			})
		}
	}
}

func TestALimitIsReachedOnTheSameLineEveryTime(t *testing.T) {
	t.Parallel()
	for _, statement := range []string{"n = n + 1", "t[#t + 1] = {}"} {
		script := "local n, t = 0, {}\nwhile true do\n" + strings.Repeat(statement+"\n", 37) + "end"
		r := newRuntime()
		_, want := r.Evaluate(widget(), script, true)
		require.Error(t, want)
		assert.Regexp(t, `^<string>:\d+: the script `, want.Error())
		message(t, r, widget(), `name = require("os") return 0.5`)
		_, err := r.Evaluate(widget(), script, true)
		require.EqualError(t, err, want.Error(), "in a state that has been used")
	}
}

func TestHeavyButSoundScriptsPass(t *testing.T) {
	t.Parallel()
	items := make([]any, 40_000)
	for i := range items {
		items[i] = map[string]any{"f:name": map[string]any{}}
	}
	obj := map[string]any{"items": items, "text": strings.Repeat("a line of text, 30 bytes long\n", 10_000)}
	for body, want := range map[string]string{
		`local m = "" for i = 1, 2000 do m = m .. ("x"):rep(199) .. "\n" end return #m`:                                          "400000",
		`local m = "" for i = 1, 2000 do m = m .. "item " .. i % 10 m = m .. ": " m = m .. ("x"):rep(391) .. "\n" end return #m`: "800000",
		`local t = {} for i = 1, 4000 do t[i] = obj.absent end return #t`:                                                        "0",
		`local t = {} for i = 1, 30000 do t[i] = {i, i} end return #t`:                                                           "30000",
		`local n = 0 for i = 1, 9e4 do n = n + ("NotReady"):find("Ready") + #("%s/%s"):format("a", "b") end return n`:            "630000",
		`for i = 1, 100 do assert(not obj.text:find("failed")) end return obj.text:match("ERROR: (.*)") or "none"`:               "none",
		`return ("x"):rep(3000):find(".*failed") or "none"`:                                                                      "none",
		`local n = 0 for i = 1, 1e6 do n = n + i % 2 end return n`:                                                               "500000",
		`local t = {} for i = 1, 1e5 do t[i] = "item " .. i end table.sort(t) return #t`:                                         "100000",
		`local t = {} for i = 1, 5000 do t[i] = {name = i, ready = true} end return #t`:                                          "5000",
		`local n = 0 for i = 1, 300 do for j = 1, 300 do local pair = {i, j} n = n + #pair end end return n`:                     "180000",
		`local n = 0 for i = 1, 2000 do if not pcall(error, "x") then n = n + 1 end end return n`:                                "2000",
		`local t = {} for i = 1, 300 do t[i] = obj.text end for i = 1, 1e6 do end return #t`:                                     "300",
		`local seen = {} seen[65535], seen[443], seen[1766620800] = 1, 2, 3 return seen[443]`:                                    "2",
		`local t = {} for i = 1, 300 do t[i] = coroutine.wrap(function() coroutine.yield(i) end) end return t[300]()`:            "300",
		`local n = 0 for _, item in ipairs(obj.items) do for _, f in pairs(item) do n = n + (next(f) or 1) end end return n`:     "40000",
		`local n = 0 for _ in obj.text:gmatch("[^\n]+") do n = n + 1 end return n`:                                               "10000",
		`local n, at = 0, 0 repeat at = obj.text:find("\n", at + 1) n = n + 1 until not at return n`:                             "10001",
		`local n, at = 0, 0 repeat at = obj.text:find("\n", at + 1, true) n = n + 1 until not at return n`:                       "10001",
		`local n = 0 for at = 1, #obj.text, 30 do n = n + #obj.text:match("%a+", at) + #obj.text:sub(at, at + 1) end return n`:   "30000",
		`return #obj.text:match("^%s*(.-)%s*$") + #obj.text:sub(1, 1e5):match("^(.*)\n")`:                                        "399988",
		`return #obj.text:gsub("%s", "_")`:                                                                                               "300000",
		`return #obj.text:match("^(.*)$") + #obj.text:sub(1, 140000):match("(.+)\n")`:                                                    "439979",
		`return ("x"):rep(4e6):match("^(.*)$"):len()`:                                                                                    "4000000",
		`return ("error in spec "):rep(10000):match(".*error.*spec.*denied") or "none"`:                                                  "none",
		`return obj.text:find("%w+ %w+ failed") or obj.text:find("(.-)%s*(.-)%s*!") or "none"`:                                           "none",
		`return ("a"):rep(40):find(("a?"):rep(40) .. ("a"):rep(40))`:                                                                     "1",
		`local seen, n = {}, 0 for i = 1, 10000 do seen[1e6 + i * 7919 % 9e6] = true end for _ in pairs(seen) do n = n + 1 end return n`: "10000",
		`local a, b, c = {[999999] = 1}, {}, {} b[9999999], c[20261225] = 2, 3 return a[999999] + b[9999999] + c[20261225] + #c`:         "20261231",
		`local t = {} for i = 3e5, 1, -1 do t[i] = true end return #t`:                                                                   "300000",
		`return #obj.text:sub(1, 3e4):gsub("%s", "_")`:                                                                                   "30000",
	} {
		assert.Equal(t, want, message(t, newRuntime(), obj, body), body)
	}
}

func TestNestedLoopsOverALongListPass(t *testing.T) {
	if testing.Short() {
		t.Skip("each takes up to a second")
	}
	t.Parallel()
	items := make([]any, 1300)
	for i := range items {
		items[i] = map[string]any{"name": "item-" + strconv.Itoa(i)}
	}
	for _, loops := range []string{
		`for _, a in ipairs(obj.items) do for _, b in ipairs(obj.items) do if a.name == b.name`,
		`for _, a in pairs(obj.items) do for _, b in pairs(obj.items) do if a.name == b.name`,
		`for i = 1, #obj.items do for j = 1, #obj.items do if obj.items[i].name == obj.items[j].name`,
	} {
		assert.Equal(t, "1300", message(t, newRuntime(), map[string]any{"items": items}, "local n = 0 "+loops+" then n = n + 1 end end end return n"), loops)
	}
}

func TestGuardsKeepTheMeaning(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`local m = ("x"):rep(2000) .. "a" local b, c = m .. "b", m .. "c" return m:sub(-1) .. b:sub(-2) .. c:sub(-2) .. (b .. b):len()`: "aabac4004",
		`local function two() return "a", "b" end return 1 .. two() .. two()`:                                                           "1aa",
		`local function f(a, last) local kept = "!" last, a = last .. a, 0 return last .. a .. kept end return f("1", "2")`:             "210!",
		`local t = setmetatable({}, {__concat = function(a, b) return type(a) .. #b end}) return "a" .. t .. "bc" .. 1`:                 "atable3",
		`local m, t = "", {} local function at(x) m = m .. x return x end (at("t") and t)[at("k")] = at("v") return m .. t.k`:           "tkvv",
		`local t, n = {}, 1 t[n] = n + 1 for k, v in next, t do n = n + v end return n`:                                                 "3",
		`local function three() return 1, 2, 3 end return #{three()} .. tostring(next({}))`:                                             "3nil",
		`local n = 0 for i = 1, 3 do if i == 2 then goto continue end local t = {i} n = n + t[1] ::continue:: end return n`:             "4",
		"return select(2, pcall(function()\nreturn 'a' .. nil end))":                                                                    "<string>:2: cannot perform concat operation between string and nil",
	} {
		assert.Equal(t, want, message(t, newRuntime(), nil, body), body)
	}
}
