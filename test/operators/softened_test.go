package operators

import (
	"maps"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/test/builtins"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// softened lists the fixtures that stock calls Degraded, and we do not.
type softened struct {
	// ForTheGrace are Degraded here too once they are old.
	ForTheGrace []string `json:"forTheGrace"`
	// ForGood has the reason of each other one.
	ForGood map[string]string `json:"forGood"`
}

func TestNoFailureThatStockShowsIsHiddenForGood(t *testing.T) {
	t.Parallel()
	stockFixtures, err := builtins.Fixtures(resource_customizations.Embedded)
	require.NoError(t, err)
	objects := map[string]*unstructured.Unstructured{}
	for _, f := range slices.Concat(stockFixtures, patchedFixtures(t)) {
		objects[f.File] = f.Object
	}

	var forTheGrace, forGood []string
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		obj := objects[name]
		builtins.Date(obj, time.Now().Add(-24*time.Hour))
		if shown(lua.ResourceHealthOverrides{}, obj) != health.HealthStatusDegraded {
			continue
		}
		if shown(ours.Judge(obj), obj) != health.HealthStatusDegraded {
			forGood = append(forGood, name)
			continue
		}
		builtins.Date(obj, time.Now())
		if shown(ours.Judge(obj), obj) != health.HealthStatusDegraded {
			forTheGrace = append(forTheGrace, name)
		}
	}

	const list = "testdata/softened.yaml"
	text, err := os.ReadFile(list)
	require.NoError(t, err)
	var listed softened
	require.NoError(t, yaml.UnmarshalStrict(text, &listed))
	assert.Equal(t, listed.ForTheGrace, forTheGrace, list)
	assert.Equal(t, slices.Sorted(maps.Keys(listed.ForGood)), forGood, "return since with Degraded, or give a reason in %s", list)
	for name, reason := range listed.ForGood {
		assert.Regexp(t, `^.+ \(\S+/\S+ \S+\)$`, reason, "%s: end the reason with the operator's repository and file", name)
	}
}
