package operators

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/patched"
	"argocd-health/test/builtins"
	"argocd-health/util/lua/healthvm"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var ourRuntime = healthvm.New(lua.SafeOsLoader)

// A fixture shows one shape of a resource, so each script also runs on variations of it.
func TestScriptsOnTheirFixtures(t *testing.T) {
	t.Parallel()
	fixtures := patchedFixtures(t)
	for name, check := range map[string]func(*testing.T, builtins.Fixture){
		"pass on stock's runtime":        passesOnStock,
		"survive an absent field":        survivesAnAbsentField,
		"ignore the order of conditions": ignoresTheOrderOfConditions,
		"find no fault with a new one":   findsNoFaultWithANewResource,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, f := range fixtures {
				f.Object = f.Object.DeepCopy()
				check(t, f)
			}
		})
	}
}

// evaluate runs the script alone on the fixture as it is now, and fails the test, naming the change, if the script does.
func evaluate(t *testing.T, f builtins.Fixture, change string) (verdict health.HealthStatus, mayPass bool) {
	t.Helper()
	result, since, err := ourRuntime.EvaluateInChain(f.Object.Object, script(patched.Scripts(), f.Dir), true, healthvm.Chain{})
	if err != nil {
		t.Errorf("%s %s: %v", f.File, change, err)
	}
	if result == nil {
		return health.HealthStatus{}, false
	}
	assert.NotContains(t, result.Message, healthvm.InvalidStatus, "%s %s", f.File, change)
	return *result, since != healthvm.Since{}
}

// A topic of scripts may go upstream without our runtime.
func passesOnStock(t *testing.T, f builtins.Fixture) {
	t.Helper()
	if !isChanged(f.Dir) {
		return
	}
	onStock, err := lua.VM{UseOpenLibs: true}.ExecuteHealthLua(f.Object, script(patched.Scripts(), f.Dir))
	require.NoError(t, err, f.File)
	verdict, _ := evaluate(t, f, "as it is")
	assert.Equal(t, f.Want, verdict.Status, f.File)
	assert.Equal(t, &verdict, onStock, f.File)
}

func survivesAnAbsentField(t *testing.T, f builtins.Fixture) {
	t.Helper()
	for _, part := range []string{"spec", "status"} {
		eachField(f.Object.Object[part], part, func(parent map[string]any, key, at string) {
			value := parent[key]
			delete(parent, key)
			evaluate(t, f, "without "+at)
			parent[key] = value
		})
	}
}

func ignoresTheOrderOfConditions(t *testing.T, f builtins.Fixture) {
	t.Helper()
	const keepsThemAsAHistory = "external-secrets.io/ClusterExternalSecret"
	if f.Dir == keepsThemAsAHistory {
		return
	}
	eachField(f.Object.Object["status"], "status", func(parent map[string]any, key, at string) {
		conditions, isList := parent[key].([]any)
		if key != "conditions" || !isList {
			return
		}
		// Each condition comes first and last, and before and after each other one.
		for range 2 {
			slices.Reverse(conditions)
			for i := range conditions {
				parent[key] = slices.Concat(conditions[i:], conditions[:i])
				verdict, _ := evaluate(t, f, "with "+at+" reordered")
				assert.Equal(t, f.Want, verdict.Status, "%s with %s as %v", f.File, at, parent[key])
			}
		}
		parent[key] = conditions
	})
}

// A resource has no status, or an empty one, until its controller first sees it.
func findsNoFaultWithANewResource(t *testing.T, f builtins.Fixture) {
	t.Helper()
	const judgedByLabel = "core.gardener.cloud/Shoot"
	f.Object.SetGeneration(1)
	assertNoFault := func(change string) {
		verdict, mayPass := evaluate(t, f, change)
		isFault := verdict.Status == health.HealthStatusUnknown || verdict.Status == health.HealthStatusDegraded && !mayPass
		assert.False(t, isFault && f.Dir != judgedByLabel, "%s %s is %s", f.File, change, verdict.Status)
	}
	delete(f.Object.Object, "status")
	assertNoFault("without status")
	f.Object.Object["status"] = map[string]any{}
	assertNoFault("with an empty status")
	f.Object.Object["status"] = map[string]any{"conditions": []any{}}
	evaluate(t, f, "with no conditions")
}

// eachField visits every field at any depth under value, which is at the given path.
func eachField(value any, at string, visit func(parent map[string]any, key, at string)) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			visit(value, key, at+"."+key)
			eachField(value[key], at+"."+key, visit)
		}
	case []any:
		for i, item := range value {
			eachField(item, fmt.Sprintf("%s[%d]", at, i), visit)
		}
	}
}
