package parity

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/test/builtins"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// fixture is an object from upstream's health tests, with the script that stock judges it by.
type fixture struct {
	dir, name string
	obj       *unstructured.Unstructured
	script    string
}

// upstreamFixtures reads them from stock's embedded files.
func upstreamFixtures(tb testing.TB) []fixture {
	tb.Helper()
	all, err := builtins.Fixtures(resource_customizations.Embedded)
	require.NoError(tb, err)

	var fixtures []fixture
	for _, f := range all {
		script, _, err := lua.VM{}.GetHealthScript(f.Object)
		require.NoError(tb, err)
		fixtures = append(fixtures, fixture{dir: f.Dir, name: f.File, obj: f.Object, script: script})
	}
	require.Greater(tb, len(fixtures), 1000)
	return fixtures
}

func parseObject(tb testing.TB, text string) *unstructured.Unstructured {
	tb.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(tb, yaml.Unmarshal([]byte(text), &obj.Object))
	return obj
}
