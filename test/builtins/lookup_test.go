package builtins

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// In the tree GetHealthScript asks the matcher, so only here can the two be compared.
func TestMatcherFindsTheBuiltinScriptsThatStockFinds(t *testing.T) {
	scripts, err := fs.Glob(resource_customizations.Embedded, "*/*/health.lua")
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	for _, file := range scripts {
		group, kind, _ := strings.Cut(strings.ReplaceAll(path.Dir(file), "_", "x.y"), "/")
		for _, gk := range []schema.GroupKind{{Group: group, Kind: kind}, {Group: group, Kind: "Other"}, {Group: "x" + group, Kind: kind}, {Kind: kind}} {
			obj := &unstructured.Unstructured{}
			obj.SetGroupVersionKind(gk.WithVersion("v1"))
			script, useOpenLibs, err := lua.VM{}.GetHealthScript(obj)
			require.NoError(t, err)
			check := healthcheck.For(nil).Matcher().Match(gk)
			assert.Equal(t, script, check.Script, gk)
			assert.Equal(t, useOpenLibs, check.UseOpenLibs, gk)
		}
	}
}
