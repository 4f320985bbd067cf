package healthvm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

// newRuntime has a stand-in for the safe os library, whose time gives the year of its argument.
func newRuntime() *Runtime {
	return New(func(l *lua.LState) int {
		l.Push(l.SetFuncs(l.NewTable(), map[string]lua.LGFunction{
			"time": func(l *lua.LState) int { l.Push(l.CheckTable(1).RawGetString("year")); return 1 },
			"date": func(l *lua.LState) int { l.Push(l.NewTable()); return 1 },
		}))
		return 1
	})
}

func widget() map[string]any {
	return map[string]any{
		"kind":   "Widget",
		"spec":   map[string]any{"d": int64(4), "b": 2.5, "e": nil, "a": true, "c": "three", "list": []any{1, nil, int32(3)}},
		"status": map[string]any{"year": int64(2020), "conditions": []any{map[string]any{"type": "B"}, map[string]any{"type": "A"}}},
	}
}

// message runs the body of a function with useOpenLibs, and returns its result as text.
func message(t *testing.T, r *Runtime, obj map[string]any, body string) string {
	t.Helper()
	status, err := r.Evaluate(obj, `return {status = "Healthy", message = tostring((function() `+body+` end)())}`, true)
	require.NoError(t, err, body)
	return status.Message
}

func TestMapsIterateInKeyOrder(t *testing.T) {
	t.Parallel()
	r := newRuntime()
	for range 20 {
		for _, iterator := range []string{"pairs(obj.spec)", "next, obj.spec, nil"} {
			assert.Equal(t, "abcdlist", message(t, r, widget(), `local m = "" for k in `+iterator+` do m = m .. k end return m`))
		}
	}
	assert.Equal(t, "za", message(t, r, nil, `local m = "" for k in pairs({z = 1, a = 2}) do m = m .. k end return m`), "a script's own tables keep their order")
}

func TestValuesAreConverted(t *testing.T) {
	t.Parallel()
	body := `local s = obj.spec return table.concat({tostring(s.a), s.b, s.c, s.d, tostring(s.e), #s.list, s.list[2]}, " ")`
	assert.Equal(t, "true 2.5 three 4 nil 2 3", message(t, newRuntime(), widget(), body))
}

func TestValuesPrintWithoutAddresses(t *testing.T) {
	t.Parallel()
	r := newRuntime()
	const body = `return table.concat({tostring(obj.spec), tostring(print), tostring(obj.spec), ("%s %d"):format(obj, obj.spec.list),
		tostring(setmetatable({}, {__tostring = function() return "own" end}))}, ", ")`
	for range 2 {
		assert.Equal(t, "table: 0x00000001, function: 0x00000002, table: 0x00000001, table: 0x00000003 0, own", message(t, r, widget(), body))
	}
}

func TestAPanicOfTheInterpreterIsAnError(t *testing.T) {
	t.Parallel()
	_, err := newRuntime().Evaluate(nil, `local function walk(n, ...) return walk(n + 1, n, ...) end return walk(1)`, false)
	require.ErrorContains(t, err, "stack overflow")
}

func TestTheObjectIsNeverChanged(t *testing.T) {
	t.Parallel()
	obj := widget()
	body := `obj.kind = nil obj.spec.a = 1 table.sort(obj.status.conditions, function(a, b) return a.type < b.type end) return obj.status.conditions[1].type`
	assert.Equal(t, "A", message(t, newRuntime(), obj, body))
	assert.Equal(t, widget(), obj)
}

func TestResults(t *testing.T) {
	t.Parallel()
	healthy := func(message string) *health.HealthStatus {
		return &health.HealthStatus{Status: health.HealthStatusHealthy, Message: message}
	}
	invalid := func(why string) *health.HealthStatus {
		return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: "Lua returned an invalid health status" + why}
	}
	for result, want := range map[string]*health.HealthStatus{
		``:                                   nil,
		`{status = "Healthy"}, nil`:          nil,
		`{status = "Healthy"}`:               healthy(""),
		`{STATUS = "Healthy", Message = 1}`:  healthy("1"),
		`{status = "Healthy", other = {1}}`:  healthy(""),
		`{status = "Missing", message = ""}`: {Status: health.HealthStatusMissing},

		`{status = "Healthy", message = "\195"}`:      healthy("\uFFFD"),
		`{status = "Healthy", message = 42.5}`:        healthy("42.5"),
		`{status = "Healthy", message = true}`:        healthy("true"),
		`{status = "Healthy", message = false}`:       healthy(""),
		`{status = "Healthy", message = obj.status}`:  healthy(`{"conditions":[{"type":"B"},{"type":"A"}],"year":2020}`),
		`{status = "Healthy", message = print}`:       healthy("Lua returned a function as the message"),
		`{status = "Degraded", deletionMessage = 1}`:  {Status: health.HealthStatusDegraded, DeletionMessage: "1"},
		`{status = "Degraded", deletionMessage = ""}`: {Status: health.HealthStatusDegraded},

		`{}`:                              invalid(": the table is empty"),
		`{"Healthy"}`:                     invalid(": the table is a list, with no status field"),
		`{status = 1}`:                    invalid(": status is a number, not a string"),
		`{status = obj.status}`:           invalid(": status is a table, not a string"),
		`{message = 1}`:                   invalid(": there is no status, and the message is not a string"),
		`{status = "healthy"}`:            invalid(""),
		`{message = "m"}`:                 invalid(""),
		`{status = "Sound", message = 1}`: invalid(""),
	} {
		status, err := newRuntime().Evaluate(widget(), "return "+result, false)
		require.NoError(t, err, result)
		assert.Equal(t, want, status, result)
	}
}

func TestErrors(t *testing.T) {
	t.Parallel()
	const failedIndex = "<string>:1: attempt to index a non-table object"
	for script, want := range map[string][2]string{
		`error("boom")`:                        {"<string>:1: boom", ""},
		"\nerror({})":                          {"table", "line 2"},
		`error("plain", 0)`:                    {"plain", "line 1"},
		`error(tostring(print))`:               {"<string>:1: function", ""},
		`if`:                                   {"<string> at EOF:   syntax error\n", ""},
		`string.find("a", "a")`:                {failedIndex + "(nil) with key 'find'", "the string library needs useOpenLibs"},
		`obj.kind:lower()`:                     {failedIndex + "(string) with key 'lower'", "the string library needs useOpenLibs"},
		`local m = math return m.floor(1)`:     {failedIndex + "(nil) with key 'floor'", "the math library needs useOpenLibs"},
		`return os.time()`:                     {failedIndex + "(nil) with key 'time'", "the os library needs useOpenLibs"},
		`return obj.status.conditions[3].type`: {failedIndex + "(nil) with key 'type'", ""},
		`return obj.absent.format`:             {failedIndex + "(nil) with key 'format'", ""},
		`return obj.absent.phase or string`:    {failedIndex + "(nil) with key 'phase'", ""},

		fmt.Sprintf("error(%q, 0)", strings.Repeat("é", 5000)): {strings.Repeat("é", maxErrorLength) + "...", "line 1"},
	} {
		_, err := newRuntime().Evaluate(widget(), script, false)
		var scriptErr *Error
		require.ErrorAs(t, err, &scriptErr, script)
		assert.Equal(t, want, [2]string{scriptErr.Error(), scriptErr.Hint})
		require.ErrorAs(t, err, new(*lua.ApiError))
	}
}

func TestTheProgramCacheIsBounded(t *testing.T) {
	t.Parallel()
	var cache programCache
	assert.Same(t, cache.get("return 1"), cache.get(strings.Clone("return 1")))
	for i := range 2 * maxCachedBytes / programOverhead {
		cache.get(fmt.Sprint("return ", i))
	}
	assert.LessOrEqual(t, len(cache.programs), maxCachedBytes/programOverhead+1)
}
