package parity

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"argocd-health/util/lua/healthvm"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// ourRuntime is shared by all the tests, so that whatever one leaks shows up in another.
var ourRuntime = healthvm.New(lua.SafeOsLoader)

// stockAccident matches the addresses and tracebacks in stock's errors.
var stockAccident = regexp.MustCompile(`(?s): 0x[0-9a-f]+|\nstack traceback:.*`)

type outcome struct {
	status *health.HealthStatus
	err    string
}

func onStock(obj *unstructured.Unstructured, script string, useOpenLibs bool) outcome {
	for {
		status, err := lua.VM{UseOpenLibs: useOpenLibs}.ExecuteHealthLua(obj, script)
		if err == nil {
			return outcome{status: status}
		}
		// Stock's deadline can pass on a busy machine. No script here is endless.
		if !strings.Contains(err.Error(), "context deadline exceeded") {
			return outcome{err: stockAccident.ReplaceAllString(err.Error(), "")}
		}
	}
}

func onOurs(obj *unstructured.Unstructured, script string, useOpenLibs bool) outcome {
	status, err := ourRuntime.Evaluate(obj.Object, script, useOpenLibs)
	if err != nil {
		return outcome{err: err.Error()}
	}
	return outcome{status: status}
}

// assertSame allows the documented differences: stock's blank result is never ours, and where stock's answer depends
// on the order of a map, ours is one of its answers.
func assertSame(t *testing.T, f fixture, obj *unstructured.Unstructured) {
	t.Helper()
	before := obj.DeepCopy()
	ours, stock := onOurs(obj, f.script, true), onStock(obj, f.script, true)
	require.Equal(t, before, obj, "%s: the object was changed", f.name)
	if stock.status != nil && stock.status.Status == "" {
		require.NotNil(t, ours.status, "%s: %s", f.name, ours.err)
		assert.NotEmpty(t, ours.status.Status, f.name)
		return
	}
	for tries := 0; tries < 1000 && !assert.ObjectsAreEqual(stock, ours) && strings.Contains(f.script, " pairs("); tries++ {
		stock = onStock(obj, f.script, true)
	}
	assert.Equal(t, stock, ours, "%s, as %v", f.name, obj.Object["status"])
}

func TestRuntimeOnFixtures(t *testing.T) {
	t.Parallel()
	fixtures := upstreamFixtures(t)
	want := make([]outcome, len(fixtures))
	for i, f := range fixtures {
		want[i] = onStock(f.obj, f.script, true)
	}
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			for _, i := range rand.New(rand.NewPCG(uint64(worker), 0)).Perm(len(fixtures)) {
				assert.Equal(t, want[i], onOurs(fixtures[i].obj, fixtures[i].script, true), fixtures[i].name)
			}
		})
	}
	workers.Wait()
	assert.Equal(t, upstreamFixtures(t), fixtures, "an object was changed")
}

func TestRuntimeOnFixturesWithoutOpenLibs(t *testing.T) {
	t.Parallel()
	for _, f := range upstreamFixtures(t) {
		assert.Equal(t, onStock(f.obj, f.script, false), onOurs(f.obj, f.script, false), f.name)
	}
}

func TestRuntimeOnMutatedFixtures(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 0))
	for _, f := range upstreamFixtures(t) {
		for range 10 {
			obj := f.obj.DeepCopy()
			part := []string{"status", "status", "status", "spec", "metadata"}[random.IntN(5)]
			obj.Object[part] = mutate(random, obj.Object[part])
			assertSame(t, f, obj)
		}
	}
}

// mutate removes or retypes value, or something inside it.
func mutate(random *rand.Rand, value any) any {
	if descend := random.IntN(6) > 0; descend {
		if fields, _ := value.(map[string]any); len(fields) > 0 {
			key := slices.Sorted(maps.Keys(fields))[random.IntN(len(fields))]
			fields[key] = mutate(random, fields[key])
			return fields
		}
		if items, _ := value.([]any); len(items) > 0 {
			i := random.IntN(len(items))
			items[i] = mutate(random, items[i])
			return items
		}
	}
	others := []any{nil, nil, "", "True", "12", int64(7), -1.5, true, false, []any{}, []any{"a", nil, int64(1)}, map[string]any{}, map[string]any{"a": "b"}}
	return others[random.IntN(len(others))]
}

func TestBuiltinsStayWithinTheLimitsOnLongLists(t *testing.T) {
	t.Parallel()
	for _, f := range upstreamFixtures(t) {
		obj := f.obj.DeepCopy()
		lengthen(obj.Object["status"], 300)
		assertSame(t, f, obj)
	}
}

// lengthen repeats the items of each outermost list.
func lengthen(value any, length int) {
	fields, _ := value.(map[string]any)
	for key, field := range fields {
		lengthen(field, length)
		if items, _ := field.([]any); len(items) > 0 {
			for i := 0; len(items) < length; i++ {
				items = append(items, runtime.DeepCopyJSONValue(items[i]))
			}
			fields[key] = items
		}
	}
}
