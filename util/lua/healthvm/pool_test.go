package healthvm

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestNothingLeaksIntoTheNextRun(t *testing.T) {
	t.Parallel()
	const probe = `return tostring(leak or table.leak or string.leak or ("").leak or obj.leak or require("os").leak or type(pairs))`
	for script, reused := range map[string]bool{
		`leak = 1 pairs = 2 table = nil`:      true,
		`function leak() end obj.leak = 1`:    true,
		`require("os").leak = 1`:              true,
		`local f = string.find f("a", "a")`:   true,
		`return ("a"):upper() and nil`:        true,
		`leak = 1 error("after the write")`:   false,
		`for i = 1, 1e5 do leak = i end`:      false,
		`tostring(obj)`:                       false,
		`table.leak = 1`:                      false,
		`local t = table t.sort = t.insert`:   false,
		`string.__index.leak = 1`:             false,
		`("")["__" .. "index"].leak = 1`:      false,
		`_G.leak = 1`:                         false,
		`require("table").leak = 1`:           false,
		`require("os" and "table").leak = 1`:  false,
		`local r = require r("_G").leak = 1`:  false,
		`getmetatable("").leak = 1`:           false,
		`local function f() rawset() end f()`: false,
	} {
		r := newRuntime()
		_, _ = r.Evaluate(widget(), script, true)
		assert.Equal(t, reused, len(r.idle[true]) == 1, script)
		assert.Equal(t, "function", message(t, r, widget(), probe), script)
	}
}

func TestTheTwoSetsOfLibrariesStayApart(t *testing.T) {
	t.Parallel()
	r := newRuntime()
	for _, useOpenLibs := range []bool{true, false, true, false} {
		_, err := r.Evaluate(nil, `math.floor(1)`, useOpenLibs)
		assert.Equal(t, useOpenLibs, err == nil)
	}
}

// A new version of gopher-lua may bring a global that scripts can use to change their state.
func TestEveryGlobalHasBeenJudged(t *testing.T) {
	t.Parallel()
	harmless := []string{
		"_GOPHER_LUA_VERSION", "_VERSION", "_printregs", "assert", "collectgarbage", "dofile", "error", "ipairs", "loadfile", "next",
		"pairs", "pcall", "print", "rawequal", "select", "tonumber", "tostring", "type", "unpack", "xpcall",
	}
	var globals []string
	newState(nil, true).l.G.Global.ForEach(func(name, _ lua.LValue) { globals = append(globals, name.String()) })
	assert.ElementsMatch(t, slices.Concat(harmless, reflective, sharedLibraries, []string{"require"}), globals)
}

func TestThePoolIsBounded(t *testing.T) {
	t.Parallel()
	r, p := newRuntime(), newProgram("")
	var held []*state
	for range 2 * maxIdleStates {
		held = append(held, r.acquire(p, false))
	}
	for _, s := range held {
		s.release(p)
	}
	assert.Len(t, r.idle[false], maxIdleStates)

	for i := range 2 * maxGlobalNames {
		message(t, r, nil, fmt.Sprintf("name%d = 1 return 1", i))
	}
	assert.LessOrEqual(t, len(r.acquire(p, true).reuse.globals), maxGlobalNames)
}

func TestConcurrentRunsStayApart(t *testing.T) {
	t.Parallel()
	r, obj := newRuntime(), widget()
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			script := fmt.Sprintf(`mine = (mine or "") .. %d obj.kind = obj.kind .. mine return {status = "Healthy", message = obj.kind}`, worker)
			for range 200 {
				status, err := r.Evaluate(obj, script, worker%2 == 0)
				if assert.NoError(t, err) {
					assert.Equal(t, fmt.Sprint("Widget", worker), status.Message)
				}
			}
		})
	}
	workers.Wait()
	require.Equal(t, widget(), obj)
}
