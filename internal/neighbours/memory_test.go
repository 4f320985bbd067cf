package neighbours

import (
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/util/lua/healthcheck"
)

func TestChildren(t *testing.T) {
	t.Parallel()
	const ofP = ", ownerReferences: [{apiVersion: a.io/v2, kind: K, name: p"
	for name, tt := range map[string]struct {
		owner    string
		children []string
		want     string
	}{
		"no uid or namespace, in order": {"", []string{"c" + ofP + "}]", "a" + ofP + "}]", "b" + ofP + "}]", "loose"}, "c a b"},
		"only the owner has a uid":      {", uid: x", []string{"a" + ofP + "}]"}, "a"},
		"only the reference has a uid":  {"", []string{"a" + ofP + ", uid: x}]"}, "a"},
		"an earlier owner":              {", uid: x", []string{"a" + ofP + ", uid: x}]", "b" + ofP + ", uid: old}]"}, "a"},
		"another namespace":             {", namespace: one", []string{"a, namespace: one" + ofP + "}]", "b, namespace: two" + ofP + "}]"}, "a"},
		"an owner with no namespace":    {"", []string{"a, namespace: one" + ofP + "}]", "b, namespace: two" + ofP + "}]"}, "a b"},
		"another group":                 {"", []string{"a, ownerReferences: [{apiVersion: b.io/v1, kind: K, name: p}]"}, ""},
		"the last of one name":          {"", []string{"a" + ofP + "}]", "a", "b", "b" + ofP + "}]"}, "b"},
	} {
		var text strings.Builder
		for _, metadata := range append([]string{"p" + tt.owner}, tt.children...) {
			text.WriteString("---\napiVersion: a.io/v1\nkind: K\nmetadata: {name: " + metadata + "}\n")
		}
		objs, err := kube.SplitYAML([]byte(text.String()))
		require.NoError(t, err)
		var got []string
		for _, child := range In(objs).Children(kube.GetResourceKey(objs[0])) {
			got = append(got, child.Key.Name)
		}
		assert.Equal(t, tt.want, strings.Join(got, " "), name)
	}
}

func TestStatefulSetOwnsItsClaims(t *testing.T) {
	t.Parallel()
	text := "apiVersion: apps/v1\nkind: StatefulSet\nmetadata: {name: db}\nspec: {volumeClaimTemplates: [{metadata: {name: data}}, broken]}\n"
	for _, metadata := range []string{"data-db-0", "data-db-12", "data-db-old", "data-db-2-0", "logs-db-0", "data-db-1, namespace: other"} {
		text += "---\napiVersion: v1\nkind: PersistentVolumeClaim\nmetadata: {name: " + metadata + "}\n"
	}
	objs, err := kube.SplitYAML([]byte(text + "---\napiVersion: v1\nkind: Pod\nmetadata: {name: data-db-3}\n"))
	require.NoError(t, err)
	assert.Equal(t, []healthcheck.Neighbour{healthcheck.NeighbourOf(objs[1]), healthcheck.NeighbourOf(objs[2])}, In(objs).Children(kube.GetResourceKey(objs[0])))
}
