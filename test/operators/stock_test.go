package operators

import (
	"io/fs"
	"path"
	"slices"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argoproj/argo-cd/v3/util/lua"
)

// A topic of scripts may go upstream without our runtime. test/builtins does the same for the scripts that we wrote whole.
func TestEditedScriptsPassTheirFixturesOnStock(t *testing.T) {
	replaced := scriptsNamedBy(t, replacesScript)
	edited := slices.DeleteFunc(scriptsNamedBy(t, editsScript), func(dir string) bool { return slices.Contains(replaced, dir) })
	files := patched(t, edited)
	for _, dir := range edited {
		read := func(name string) []byte {
			text, err := fs.ReadFile(files, path.Join(dir, name))
			require.NoError(t, err)
			return text
		}
		var suite struct {
			Tests []struct {
				InputPath    string
				HealthStatus *health.HealthStatus
			}
		}
		require.NoError(t, yaml.Unmarshal(read("health_test.yaml"), &suite), dir)
		require.NotEmpty(t, suite.Tests, dir)
		for _, fixture := range suite.Tests {
			name, obj := path.Join(dir, fixture.InputPath), &unstructured.Unstructured{}
			require.NoError(t, yaml.Unmarshal(read(fixture.InputPath), &obj.Object), name)
			verdict, err := lua.VM{UseOpenLibs: true}.ExecuteHealthLua(obj, string(read("health.lua")))
			require.NoError(t, err, name)
			assert.Equal(t, fixture.HealthStatus, verdict, name)
		}
	}
}
