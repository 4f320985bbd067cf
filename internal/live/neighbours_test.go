package live

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/util/lua/healthcheck"
)

const (
	projectsPath = "/apis/argoproj.io/v1alpha1/namespaces/argocd/appprojects/"
	anywhere     = `"destinations": [{"server": "*", "namespace": "*"}]`
	permitsAll   = anywhere + `, "clusterResourceWhitelist": [{"group": "*", "kind": "*"}]`
)

func project(spec string) reply {
	return reply{http.StatusOK, `{"apiVersion": "argoproj.io/v1alpha1", "kind": "AppProject", "metadata": {"name": "default", "labels": {"team": "a"}}, "spec": {` + spec + `}}`}
}

// object takes KIND/NAMESPACE/NAME, and owners as KIND/NAME/UID. Its uid is its name.
func object(name string, owners ...string) string {
	var refs []string
	for _, owner := range owners {
		parts := strings.Split(owner, "/")
		refs = append(refs, fmt.Sprintf(`{"apiVersion": "a.io/v1", "kind": %q, "name": %q, "uid": %q}`, parts[0], parts[1], parts[2]))
	}
	key := keyOf(name)
	return fmt.Sprintf(`{"apiVersion": "a.io/v1", "kind": %q, "metadata": {"namespace": %q, "name": %q, "uid": %[3]q, "labels": {"name": %[3]q}, "ownerReferences": [%s]}}`,
		key.Kind, key.Namespace, key.Name, strings.Join(refs, ","))
}

func keyOf(name string) kube.ResourceKey {
	parts := strings.Split(name, "/")
	return kube.NewResourceKey("a.io", parts[0], parts[1], parts[2])
}

func listIn(namespace, resource string) string {
	return "/apis/a.io/v1/namespaces/" + namespace + "/" + resource + firstPage
}

// family has the Application shop, whose only resource is Widget/a/w. A Hub has no namespace.
func family() map[string]reply {
	inA := []string{object("Part/a/own", "Widget/w/w"), object("Part/a/no-uid", "Widget/w/"), object("Part/a/earlier", "Widget/w/old"), object("Part/a/loose")}
	inB := []string{object("Part/b/far", "Hub/h/h", "Widget/w/")}
	widgets := page("", object("Widget/a/w"), object("Widget/a/twin", "Widget/w/w"), object("Widget/a/stranger"))
	return map[string]reply{
		appsPath + firstPage:     page("", app("shop", "a")),
		projectsPath + "default": project(permitsAll),
		"/api/v1":                {http.StatusOK, `{"groupVersion": "v1", "resources": [{"name": "secrets", "kind": "Secret", "namespaced": true, "verbs": ["list", "watch"]}]}`},
		"/api":                   {http.StatusOK, `{"versions": ["v1"]}`},
		"/apis":                  {http.StatusOK, `{"groups": [{"name": "a.io", "versions": [{"groupVersion": "a.io/v1", "version": "v1"}]}]}`},
		"/apis/a.io/v1": {http.StatusOK, `{"groupVersion": "a.io/v1", "resources": [
			{"name": "widgets", "kind": "Widget", "namespaced": true, "verbs": ["list", "watch"]},
			{"name": "parts", "kind": "Part", "namespaced": true, "verbs": ["list", "watch"]},
			{"name": "readings", "kind": "Reading", "namespaced": true, "verbs": ["list"]},
			{"name": "hubs", "kind": "Hub", "verbs": ["list", "watch"]}]}`},
		listIn("a", "widgets"):                        widgets,
		widgetsPath + firstPage:                       widgets,
		"/apis/a.io/v1/namespaces/a/widgets/stranger": {http.StatusOK, object("Widget/a/stranger")},
		listIn("a", "parts"):                          page("", inA...),
		listIn("b", "parts"):                          page("", inB...),
		"/apis/a.io/v1/parts" + firstPage:             page("", slices.Concat(inA, inB)...),
		"/apis/a.io/v1/hubs" + firstPage:              page("", object("Hub//h")),
	}
}

// around also forgets the requests that reading the Application took.
func (m *mock) around(t *testing.T, data map[string]string) healthcheck.Neighbours {
	t.Helper()
	apps, err := m.Read(t.Context(), "argocd", nil)
	require.NoError(t, err)
	m.requests = nil
	return apps[0].Neighbours(data)
}

func (m *mock) lists() []string {
	return slices.DeleteFunc(slices.Clone(m.requests), func(request string) bool { return !strings.HasSuffix(request, firstPage) })
}

func childrenOf(n healthcheck.Neighbours, owner string) string {
	var names []string
	for _, child := range n.Children(keyOf(owner)) {
		names = append(names, child.Object.GetName())
	}
	return strings.Join(names, " ")
}

func lookUp(n healthcheck.Neighbours, name string) string {
	switch found := n.Get(keyOf(name)); {
	case found == nil:
		return "unknown"
	case found.Object == nil:
		return string(found.Standing.Health.Status)
	default:
		return found.Object.GetName()
	}
}

func TestNeighboursAreReadOnDemandAndOnce(t *testing.T) {
	t.Parallel()
	m := newMock(t, family())
	n := m.around(t, nil)
	assert.Empty(t, m.requests)
	for range 2 {
		for name, want := range map[string]string{
			"Part/a/loose": "loose", "Part/a/none": "Missing", "Hub//h": "h", "Widget/a/stranger": "stranger", "Widget/a/none": "Missing",
			"Hub/a/h": "unknown", "Part//own": "unknown", "Unserved/a/x": "unknown", "Reading/a/x": "unknown",
		} {
			assert.Equal(t, want, lookUp(n, name), name)
		}
		assert.Equal(t, "own no-uid twin", childrenOf(n, "Widget/a/w"))
	}
	assert.ElementsMatch(t, []string{listIn("a", "parts"), "/apis/a.io/v1/hubs" + firstPage}, m.lists())
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(m.requests))), len(m.requests))

	assert.Equal(t, "far", childrenOf(n, "Hub//h"))
	assert.Empty(t, m.unknown)
}

func TestManyNamespacesShareOneList(t *testing.T) {
	t.Parallel()
	const whole = "/apis/a.io/v1/parts" + firstPage
	for _, isAllowed := range []bool{true, false} {
		replies, namespaces, lists := family(), strings.Fields("c d e f g h i j"), fewNamespaces+1
		for _, namespace := range namespaces {
			replies[listIn(namespace, "parts")] = page("")
		}
		if !isAllowed {
			delete(replies, whole)
			lists = len(namespaces) + 2
		}
		m := newMock(t, replies)
		n := m.around(t, nil)
		for _, namespace := range namespaces {
			assert.Equal(t, "Missing", lookUp(n, "Part/"+namespace+"/far"))
		}
		assert.Equal(t, "far", lookUp(n, "Part/b/far"))
		assert.Len(t, m.lists(), lists)
		assert.Empty(t, m.unknown)
	}
}

func TestNeighboursThatAreNotSeen(t *testing.T) {
	t.Parallel()
	const (
		noParts  = `"namespaceResourceBlacklist": [{"group": "a.io", "kind": "Part"}]`
		all      = "own no-uid twin, own Missing far h"
		partless = "twin, unknown unknown unknown h"
		nothing  = ", unknown unknown unknown unknown"
	)
	global := func(team string) map[string]string {
		return map[string]string{"globalProjects": "[{projectName: global, labelSelector: {matchLabels: {team: " + team + "}}}]"}
	}
	forbidden := failure(http.StatusForbidden, "Forbidden")
	for name, tt := range map[string]struct {
		replies    map[string]reply
		data       map[string]string
		want, note string
	}{
		"a kind that the project denies": {replies: map[string]reply{projectsPath + "default": project(permitsAll + "," + noParts)}, want: partless},
		"a project for one namespace": {
			replies: map[string]reply{projectsPath + "default": project(`"destinations": [{"server": "https://kubernetes.default.svc", "namespace": "a"}]`)},
			want:    "own no-uid twin, own Missing unknown unknown",
		},
		"a global project":            {replies: map[string]reply{projectsPath + "global": project(noParts)}, data: global("a"), want: partless},
		"another's global project":    {replies: map[string]reply{projectsPath + "global": project(noParts)}, data: global("b"), want: all},
		"a global project that went":  {replies: map[string]reply{projectsPath + "global": failure(http.StatusNotFound, "NotFound")}, data: global("a"), want: all},
		"an exclusion":                {data: map[string]string{"resource.exclusions": "[{kinds: [Part]}]"}, want: partless},
		"another cluster's exclusion": {data: map[string]string{"resource.exclusions": "[{kinds: [Part], clusters: [https://far]}]"}, want: all},
		"inclusions":                  {data: map[string]string{"resource.inclusions": "[{kinds: [Widget, Hub]}]"}, want: partless},
		"a selector":                  {data: map[string]string{"resource.selectors": "[{kinds: [Part], selector: name=own}]"}, want: "own twin, own unknown unknown h"},
		"a broken setting":            {data: map[string]string{"resource.exclusions": "Part"}, want: nothing, note: "cannot read the setting resource.exclusions"},
		"a forbidden project":         {replies: map[string]reply{projectsPath + "default": forbidden}, want: nothing, note: `cannot read the AppProject "default"`},
		"a forbidden kind":            {replies: map[string]reply{listIn("a", "parts"): forbidden}, want: "twin, unknown unknown far h", note: "a.io/Part: you may not read them"},
	} {
		replies := family()
		maps.Copy(replies, tt.replies)
		m := newMock(t, replies)
		n := m.around(t, tt.data)
		got := childrenOf(n, "Widget/a/w") + ","
		for _, name := range []string{"Part/a/own", "Part/a/none", "Part/b/far", "Hub//h"} {
			got += " " + lookUp(n, name)
		}
		assert.Equal(t, tt.want, got, name)
		assert.Equal(t, tt.note == "", len(m.unknown) == 0, name)
		assert.Contains(t, strings.Join(m.unknown, "\n"), tt.note, name)
		if tt.want == partless {
			assert.NotContains(t, m.lists(), listIn("a", "parts"), name)
		}
	}
}
