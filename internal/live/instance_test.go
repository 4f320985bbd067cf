package live

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestApplicationsOfOtherInstancesAreLeftOut(t *testing.T) {
	t.Parallel()
	params := func(namespaces string) reply {
		return reply{http.StatusOK, fmt.Sprintf(`{"apiVersion": "v1", "kind": "ConfigMap", "data": {"application.namespaces": %q}}`, namespaces)}
	}
	forbidden, absent := failure(http.StatusForbidden, "Forbidden"), failure(http.StatusNotFound, "NotFound")
	open, closed := project(`"sourceNamespaces": ["team-*"]`), project("")
	for name, tt := range map[string]struct {
		controller      string
		params, project reply
		isOurs          bool
	}{
		"another controller reconciled it":   {"other", params("*"), open, false},
		"ours did":                           {"argocd", params("x, team-*"), closed, true},
		"ours did, and has a flag":           {"argocd", params(""), open, true},
		"ours did, but watches it no longer": {"argocd", params("x"), open, false},
		"new":                                {"", params("/^team-.$/"), open, true},
		"new, and not watched":               {"", params(""), open, false},
		"new, and not permitted":             {"", params("*"), closed, false},
		"new, in a project that we lack":     {"", params("*"), absent, false},
		"new, and only the project tells":    {"", absent, closed, false},
		"new, and nothing tells":             {"", forbidden, forbidden, true},
	} {
		theirs := fmt.Sprintf(`{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"namespace": "team-a", "name": "b"},
			"status": {"controllerNamespace": %q}}`, tt.controller)
		m := newMock(t, map[string]reply{
			"/apis/argoproj.io/v1alpha1/applications" + firstPage:       page("", app("a"), theirs),
			"/api/v1/namespaces/argocd/configmaps/argocd-cmd-params-cm": tt.params,
			projectsPath + "default":                                    tt.project,
		})
		isLeftOut := false
		m.LeftOut = func(*Application) { isLeftOut = true }
		apps, err := m.Read(t.Context(), "", nil)
		require.NoError(t, err, name)
		assert.Equal(t, tt.isOurs, len(apps) == 2, name)
		assert.Equal(t, tt.isOurs, !isLeftOut, name)
	}
}
