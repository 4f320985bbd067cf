package builtins

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/yaml"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/common"
	"github.com/argoproj/argo-cd/v3/util/lua"
	"github.com/argoproj/argo-cd/v3/util/settings"
)

const (
	scriptsDir = "../../resource_customizations"
	// reportedCases are whole objects; ruleFixtures are the least that reaches each rule, with its whole message.
	reportedCases = "testdata/*/*.yaml"
	ruleFixtures  = scriptsDir + "/*/*/testdata/rules/*.yaml"
	liveCases     = "testdata/live/cases/*.yaml"
)

// pastes say how the docs tell users of stock Argo CD to put each script into argocd-cm.
var pastes = []struct {
	key, dir    string
	useOpenLibs bool
}{
	{"*.crossplane.io/*", "_.crossplane.io/_", true},
	{"*.upbound.io/*", "_.upbound.io/_", true},
	{"platform.example.org/*", "_.crossplane.io/_", true},
	{"example.org/*", "_.crossplane.io/_", true},
	{"operators.coreos.com/Subscription", "operators.coreos.com/Subscription", true},
	{"operators.coreos.com/InstallPlan", "operators.coreos.com/InstallPlan", false},
	{"operators.coreos.com/ClusterServiceVersion", "operators.coreos.com/ClusterServiceVersion", false},
	{"operators.coreos.com/CatalogSource", "operators.coreos.com/CatalogSource", false},
	{"operators.coreos.com/OperatorGroup", "operators.coreos.com/OperatorGroup", false},
	{"olm.operatorframework.io/ClusterExtension", "olm.operatorframework.io/ClusterExtension", false},
	{"olm.operatorframework.io/ClusterCatalog", "olm.operatorframework.io/ClusterCatalog", false},
}

func readScript(t *testing.T, dir string) string {
	t.Helper()
	script, err := os.ReadFile(filepath.Join(scriptsDir, dir, "health.lua"))
	require.NoError(t, err)
	return string(script)
}

// pasteIntoStock returns what stock Argo CD reads from an argocd-cm that holds our scripts.
func pasteIntoStock(t *testing.T) lua.ResourceHealthOverrides {
	t.Helper()
	entries := map[string]map[string]any{}
	for _, paste := range pastes {
		entries[paste.key] = map[string]any{"health.lua": readScript(t, paste.dir), "health.lua.useOpenLibs": paste.useOpenLibs}
	}
	customizations, err := yaml.Marshal(entries)
	require.NoError(t, err)
	configMap := &corev1.ConfigMap{
		Name: common.ArgoCDConfigMapName, Namespace: "argocd", Labels: map[string]string{"app.kubernetes.io/part-of": "argocd"},
		Data: map[string]string{"resource.customizations": string(customizations)},
	}
	overrides, err := settings.NewSettingsManager(t.Context(), fake.NewClientset(configMap), configMap.Namespace).GetResourceOverrides()
	require.NoError(t, err)
	return overrides
}

func load(t *testing.T, patterns ...string) []Case {
	t.Helper()
	var all []Case
	for _, pattern := range patterns {
		cases, err := Load(pattern)
		require.NoError(t, err)
		all = append(all, cases...)
	}
	return all
}

func object(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), obj))
	return obj
}

// runScript returns the script's own verdict, before Argo CD rewords that on an object which is being deleted.
func runScript(t *testing.T, stock lua.ResourceHealthOverrides, obj *unstructured.Unstructured) health.HealthStatus {
	t.Helper()
	verdict, err := stock.GetResourceHealth(obj)
	require.NoError(t, err, obj)
	require.NotNil(t, verdict, obj)
	return *verdict
}

// judge returns the health that the patched Argo CD shows.
func judge(t *testing.T, overrides lua.ResourceHealthOverrides, obj *unstructured.Unstructured) health.HealthStatus {
	t.Helper()
	verdict, err := health.GetResourceHealth(obj, healthcheck.For(overrides).Judge(obj))
	require.NoError(t, err, obj)
	require.NotNil(t, verdict, obj)
	return *verdict
}

// at runs test with the clock set to now.
func at(t *testing.T, now time.Time, test func(t *testing.T)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		t.Helper()
		time.Sleep(time.Until(now))
		test(t)
	})
}

// fixtureTime is the present of a fixture that needs both old and new timestamps, and so cannot have an age.
var fixtureTime = time.Date(2026, time.December, 1, 0, 0, 0, 0, time.UTC)

func TestReportedCases(t *testing.T) {
	stock := pasteIntoStock(t)
	for _, c := range load(t, reportedCases) {
		verdict := judge(t, stock, c.Object)
		assert.Contains(t, c.Allowed, verdict.Status, c.File)
		assert.Contains(t, verdict.Message, c.Says, c.File)
	}
}

// A fixture within its grace has _recent_ in its name. Stock has no grace, and calls it Degraded.
func TestRuleFixtures(t *testing.T) {
	stock := pasteIntoStock(t)
	at(t, fixtureTime, func(t *testing.T) {
		t.Helper()
		for _, c := range load(t, ruleFixtures) {
			want := health.HealthStatus{Status: c.Want, Message: c.Says}
			result := healthcheck.For(stock).Judge(c.Object)
			require.NoError(t, result.Err, c.File)
			assert.Equal(t, want, health.HealthStatus{Status: result.Status.Status, Message: result.Status.Message}, c.File)

			if strings.Contains(filepath.Base(c.File), "_recent_") {
				want.Status = health.HealthStatusDegraded
			}
			onStock := runScript(t, stock, c.Object)
			assert.Equal(t, want, health.HealthStatus{Status: onStock.Status, Message: onStock.Message}, "%s on stock", c.File)
		}
	})
}

func TestEveryGraceEndsInTheVerdictOfStock(t *testing.T) {
	stock := pasteIntoStock(t)
	for _, c := range load(t, reportedCases, ruleFixtures, liveCases) {
		Date(c.Object, time.Now().Add(-10*time.Minute))
		onStock, err := health.GetResourceHealth(c.Object, stock)
		require.NoError(t, err, c.File)
		assert.Equal(t, new(judge(t, stock, c.Object)), onStock, c.File)
	}
}

// A forgotten flag must show at once, and not on the day that a resource fails.
func TestScriptsThatNeedOpenLibsFailForEveryObjectWithout(t *testing.T) {
	for _, paste := range pastes {
		_, err := lua.VM{}.ExecuteHealthLua(&unstructured.Unstructured{}, readScript(t, paste.dir))
		if paste.useOpenLibs {
			require.ErrorContains(t, err, "attempt to index a non-table object(nil) with key 'find'", paste.dir)
		} else {
			require.NoError(t, err, paste.dir)
		}
	}
}

func TestUpboundScriptIsGenerated(t *testing.T) {
	assert.Equal(t, readScript(t, "_.crossplane.io/_"), readScript(t, "_.upbound.io/_"), "run `go generate ./test/builtins`")
}
