package parity

import (
	"io/fs"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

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
	read := func(file string, into any) {
		text, err := resource_customizations.Embedded.ReadFile(file)
		require.NoError(tb, err)
		require.NoError(tb, yaml.Unmarshal(text, into), file)
	}
	scripts, err := fs.Glob(resource_customizations.Embedded, "*/*/health.lua")
	require.NoError(tb, err)

	var fixtures []fixture
	for _, script := range scripts {
		dir := path.Dir(script)
		var suite struct{ Tests []struct{ InputPath string } }
		read(path.Join(dir, "health_test.yaml"), &suite)
		for _, test := range suite.Tests {
			f := fixture{dir: dir, name: path.Join(dir, test.InputPath), obj: &unstructured.Unstructured{}}
			read(f.name, &f.obj.Object)
			f.script, _, err = lua.VM{}.GetHealthScript(f.obj)
			require.NoError(tb, err)
			fixtures = append(fixtures, f)
		}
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
