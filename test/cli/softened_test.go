package cli

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/test/builtins"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

// softened lists the fixtures that stock calls Degraded, and we do not.
type softened struct {
	// ForTheGrace are Degraded here too once they are old.
	ForTheGrace []string `json:"forTheGrace"`
	// ForGood has the reason of each other one.
	ForGood map[string]string `json:"forGood"`
}

// fixtures returns the input of every suite, stock's and the tree's, by its path.
func fixtures(t *testing.T) map[string]*unstructured.Unstructured {
	t.Helper()
	objects := map[string]*unstructured.Unstructured{}
	for _, files := range []fs.FS{resource_customizations.Embedded, os.DirFS("../../build/argo-cd/resource_customizations")} {
		all, err := builtins.Fixtures(files)
		require.NoError(t, err, "run `make tree`")
		for _, f := range all {
			objects[f.File] = f.Object
		}
	}
	return objects
}

func TestNoFailureThatStockShowsIsHiddenForGood(t *testing.T) {
	t.Parallel()
	const list = "../operators/testdata/softened.yaml"
	command(t)
	byName := fixtures(t)
	names := slices.Sorted(maps.Keys(byName))
	judgeAged := func(age time.Duration, flags ...string) []resource {
		var objects []*unstructured.Unstructured
		for _, name := range names {
			builtins.Date(byName[name], time.Now().Add(-age))
			objects = append(objects, byName[name])
		}
		return judgeAll(t, objects, flags...)
	}
	onStock, fresh, old := judgeAged(24*time.Hour, "--target=stock"), judgeAged(0), judgeAged(24*time.Hour)

	var forTheGrace, forGood []string
	for i, name := range names {
		switch {
		case !slices.ContainsFunc(append(onStock[i].Alternatives, onStock[i]), func(r resource) bool { return r.Status == "Degraded" }):
		case old[i].Status != "Degraded":
			forGood = append(forGood, name)
		case fresh[i].Status != "Degraded":
			forTheGrace = append(forTheGrace, name)
		}
	}
	var listed softened
	require.NoError(t, yaml.UnmarshalStrict([]byte(readFile(t, list)), &listed))
	assert.Equal(t, listed.ForTheGrace, forTheGrace, list)
	assert.Equal(t, slices.Sorted(maps.Keys(listed.ForGood)), forGood, "return since with Degraded, or give a reason in %s", list)
	for name, reason := range listed.ForGood {
		assert.Regexp(t, `^.+ \(\S+/\S+ \S+\)$`, reason, "%s: end the reason with the operator's repository and file", name)
	}
}
