package builtins

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argoproj/argo-cd/v3/util/lua"
)

var verdicts = []health.HealthStatusCode{
	health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusSuspended, health.HealthStatusDegraded,
}

// forEachCase gives check every case that a script judges, and random numbers that are the same on each run.
func forEachCase(t *testing.T, check func(t *testing.T, stock lua.ResourceHealthOverrides, obj *unstructured.Unstructured, random *rand.Rand)) {
	t.Helper()
	stock := pasteIntoStock(t)
	for i, c := range load(t, reportedCases, ruleFixtures) {
		if health.GetHealthCheckFunc(c.Object.GroupVersionKind()) == nil {
			t.Run(strings.TrimPrefix(c.File, scriptsDir+"/"), func(t *testing.T) {
				check(t, stock, c.Object, rand.New(rand.NewPCG(1, uint64(i))))
			})
		}
	}
}

// walk calls visit for every value below parent, with a function that replaces that value.
func walk(parent any, visit func(value any, set func(any))) {
	switch parent := parent.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(parent)) {
			visit(parent[key], func(value any) { parent[key] = value })
			walk(parent[key], visit)
		}
	case []any:
		for i := range parent {
			visit(parent[i], func(value any) { parent[i] = value })
			walk(parent[i], visit)
		}
	}
}

func pick[T any](random *rand.Rand, values ...T) T {
	return values[random.IntN(len(values))]
}

func requireOrderIsIgnored(t *testing.T, stock lua.ResourceHealthOverrides, obj *unstructured.Unstructured, random *rand.Rand) {
	t.Helper()
	want := runScript(t, stock, obj)
	for range 4 {
		walk(obj.Object["status"], func(value any, _ func(any)) {
			list, _ := value.([]any)
			random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
		})
		require.Equal(t, want, runScript(t, stock, obj), obj)
	}
}

func TestShufflingListsChangesNothing(t *testing.T) {
	forEachCase(t, requireOrderIsIgnored)
}

func TestShufflingRepeatedConditionsChangesNothing(t *testing.T) {
	forEachCase(t, func(t *testing.T, stock lua.ResourceHealthOverrides, obj *unstructured.Unstructured, random *rand.Rand) {
		t.Helper()
		conditions, _, _ := unstructured.NestedSlice(obj.Object, "status", "conditions")
		others := map[string][]any{
			"status":             {"True", "False", "Unknown", nil},
			"reason":             {"Other", "Succeeded", "", nil},
			"message":            {"another message", "", nil},
			"lastTransitionTime": {"2030-01-01T00:00:00Z", nil},
			"observedGeneration": {int64(0), int64(1), int64(9), nil},
		}
		// A twin differs in one field only, so that no other field can break the tie.
		for _, condition := range conditions {
			for _, field := range slices.Sorted(maps.Keys(others)) {
				twin := maps.Clone(condition.(map[string]any))
				twin[field] = pick(random, others[field]...)
				obj.Object["status"].(map[string]any)["conditions"] = append(slices.Clone(conditions), twin)
				requireOrderIsIgnored(t, stock, obj, random)
			}
		}
	})
}

func TestRemovingOrRetypingAFieldNeverFails(t *testing.T) {
	junk := []any{"", "text", int64(7), true, false, map[string]any{}, map[string]any{"key": "value"}, []any{}, []any{"text", int64(7), false, []any{}}}
	forEachCase(t, func(t *testing.T, stock lua.ResourceHealthOverrides, obj *unstructured.Unstructured, random *rand.Rand) {
		t.Helper()
		// The script is chosen first, since apiVersion and kind get their turn too.
		script, useOpenLibs, err := lua.VM{ResourceOverrides: stock}.GetHealthScript(obj)
		require.NoError(t, err)
		walk(obj.Object, func(original any, set func(any)) {
			// To a script, null is the same as a removed field or item.
			for _, value := range []any{nil, pick(random, junk...), pick(random, junk...)} {
				set(value)
				verdict, err := lua.VM{UseOpenLibs: useOpenLibs}.ExecuteHealthLua(obj, script)
				require.NoError(t, err, obj)
				require.Contains(t, verdicts, verdict.Status, obj)
				require.NotEmpty(t, verdict.Message, obj)
			}
			set(original)
		})
	})
}

// On stock, table.concat fails at about 2,500 items.
func TestLongListsAreJoinedWhole(t *testing.T) {
	var names []string
	var csvs, catalogs []any
	for i := range 3001 {
		name := fmt.Sprintf("%04d", i)
		names, csvs = append(names, "olm/"+name), append(csvs, "olm/"+name)
		catalogs = append(catalogs, map[string]any{"catalogSourceRef": map[string]any{"namespace": "olm", "name": name}})
	}
	catalogs = append(catalogs, map[string]any{"catalogSourceRef": map[string]any{"namespace": "olm", "name": "own"}, "healthy": true})
	stock := pasteIntoStock(t)

	plan := object(t, `{apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, status: {phase: Installing}}`)
	plan.Object["spec"] = map[string]any{"clusterServiceVersionNames": csvs}
	require.Equal(t, "Installing "+strings.Join(names, ", "), runScript(t, stock, plan).Message)

	subscription := object(t, `{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, spec: {name: etcd, source: own, sourceNamespace: olm},
		status: {conditions: [{type: CatalogSourcesUnhealthy, status: "True"}]}}`)
	require.NoError(t, unstructured.SetNestedSlice(subscription.Object, catalogs, "status", "catalogHealth"))
	require.Equal(t, "Waiting for OLM to resolve etcd: unhealthy catalogs: "+strings.Join(names, ", "), runScript(t, stock, subscription).Message)
}
