package healthvm

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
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
