package healthvm

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLazyMapsActLikeTables(t *testing.T) {
	t.Parallel()
	for body, want := range map[string]string{
		`return obj.spec == obj.spec and obj.spec.list == obj.spec.list`:                           "true",
		`local before = obj.spec next(obj) return before == obj.spec`:                              "true",
		`local before = obj.spec for i = 1, 200 do assert(before == obj.spec) end return obj.kind`: "Widget",
		`return obj[1] or obj[obj] or obj.absent or #obj`:                                          "0",
		`obj.spec.c = nil return tostring(obj.spec.c) .. obj.spec.d`:                               "nil4",
		`obj.status.conditions[1].type = "C" return obj.status.conditions[1].type`:                 "C",
		`table.insert(obj.spec, "x") return next(obj.spec) .. next(obj.spec, 1)`:                   "1a",
		`return pairs({})(obj)`:                                "kind",
		`return require("os").time(obj.status)`:                "2020",
		`return os.time(obj.status) == os.time({year = 2020})`: "true",
		`return getmetatable(obj) or rawget(obj, "kind")`:      "Widget",
	} {
		assert.Equal(t, want, message(t, newRuntime(), widget(), body), body)
	}
}

// It counts the allocations of the whole process, so it does not run in parallel.
func TestWhatIsNotReadIsNotConverted(t *testing.T) {
	r, large := newRuntime(), widget()
	for i := range 1000 {
		large["spec"].(map[string]any)[strconv.Itoa(i)] = []any{map[string]any{"a": "b"}}
	}
	allocations := func(obj map[string]any) float64 {
		return testing.AllocsPerRun(10, func() { message(t, r, obj, `return obj.spec.c .. obj.status.conditions[1].type`) })
	}
	assert.InDelta(t, allocations(widget()), allocations(large), 5)
}

func TestWhatIsStoredInTheObjectCountsAsMemory(t *testing.T) {
	t.Parallel()
	for _, place := range []string{"obj", "obj.spec", "obj.spec.list", "obj.status.conditions[2]"} {
		// The function leaves no register that leads to the place.
		script := func(megabytes string) string {
			return `local function keep(i) ` + place + `["k" .. i] = ("x"):rep(1e6) .. i end
				for i = 1, ` + megabytes + ` do keep(i) local a, b, c, d, e, f, g, h = 1, 1, 1, 1, 1, 1, 1, 1 local _ = ("y"):rep(3e6) end`
		}
		_, err := newRuntime().Evaluate(widget(), script("30"), true)
		require.ErrorContains(t, err, "MiB of memory", place)
		_, err = newRuntime().Evaluate(widget(), script("5"), true)
		require.NoError(t, err, place)
	}
}
