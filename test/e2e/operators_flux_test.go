package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/e2e/guest"
)

const fluxSourceAPI = "source.toolkit.fluxcd.io/v1"

// serveRepository serves a repository of one Deployment, web, on loopback. It answers nothing until it is released.
func serveRepository(t *testing.T, name string) (url string, release func() error) {
	t.Helper()
	local, err := argo.Publish(t.Context(), t.Name()+"-"+name, []byte(manifest("apps/v1", "Deployment", "web", "")+"spec: "+webSpec))
	require.NoError(t, err)
	git, err := exec.LookPath("git")
	require.NoError(t, err)
	backend := &cgi.Handler{Path: git, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + strings.TrimPrefix(local, "file://"), "GIT_HTTP_EXPORT_ALL=1"}}
	released := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
			backend.ServeHTTP(w, r)
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/.git", func() error { close(released); return nil }
}

func gitRepositorySpec(url, branch string) string {
	return fmt.Sprintf("{url: %q, ref: {branch: %s}, interval: 1h, timeout: 10m}", url, branch)
}

// isReconciling reports whether Flux has started to work on the object's spec.
func isReconciling(t *testing.T, object *unstructured.Unstructured) bool {
	t.Helper()
	var typed struct {
		Status struct{ Conditions []metav1.Condition }
	}
	text, err := object.MarshalJSON()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &typed))
	condition := meta.FindStatusCondition(typed.Status.Conditions, "Reconciling")
	return condition != nil && condition.ObservedGeneration == object.GetGeneration()
}

func TestRealOperatorGitRepository(t *testing.T) {
	s := operatorScenario(t, fluxSourceAPI, "GitRepository", "fetched")
	fetch := func(repository string) func() {
		return func() {
			url, release := serveRepository(t, repository)
			s.sync(t, gitRepositorySpec(url, "master"), "")
			s.awaitWhere(t, progressing, "at a fetch", func(string) bool { return isReconciling(t, s.seen) })
			gate(t, s, release)
		}
	}

	s.runStep(t, "install", healthy, fetch("first"))
	s.runStep(t, "edit", healthy, fetch("second"))
	s.runStep(t, "failure", degraded, func() {
		url, release := serveRepository(t, "third")
		require.NoError(t, release())
		s.sync(t, gitRepositorySpec(url, "absent"), "")
		requireLastingFailure(t, s, "GitOperationFailed")
	})
	s.runStep(t, "repair", healthy, fetch("fourth"))
}

func TestRealOperatorKustomization(t *testing.T) {
	s := operatorScenario(t, "kustomize.toolkit.fluxcd.io/v1", "Kustomization", "applied")
	url, release := serveRepository(t, "web")
	const namespace = "flux"
	require.NoError(t, create(t.Context(), fmt.Sprintf(`%s---
{apiVersion: %s, kind: GitRepository, metadata: {name: web, namespace: %s}, spec: %s}`,
		manifest("v1", "Namespace", namespace, ""), fluxSourceAPI, namespace, gitRepositorySpec(url, "master"))))
	// Each prefix makes a new Deployment, and the Kustomization waits for its pod.
	spec := func(prefix, more string) string {
		return fmt.Sprintf("{sourceRef: {kind: GitRepository, name: web, namespace: %s}, targetNamespace: %[1]s, namePrefix: %s-, "+
			"wait: true, prune: true, interval: 1h, %s}", namespace, prefix, more)
	}
	apply := func(prefix string) func() {
		return func() {
			s.sync(t, spec(prefix, ""), "")
			gateOnPod(t, s, "Progressing", namespace, prefix)
		}
	}

	s.runStep(t, "install", healthy, func() {
		s.sync(t, spec("first", ""), "")
		s.await(t, progressing, "ArtifactFailed")
		gate(t, s, func() error {
			require.NoError(t, release())
			return guest.StartPod(t.Context(), argo.Kube, namespace, "first")
		})
	})
	s.runStep(t, "edit", healthy, apply("second"))
	s.runStep(t, "wrong path", degraded, func() {
		s.sync(t, spec("second", "path: absent"), "")
		requireLastingFailure(t, s, "ArtifactFailed")
	})
	s.runStep(t, "repair of the path", healthy, apply("third"))
	s.runStep(t, "absent dependency", degraded, func() {
		s.sync(t, spec("third", "dependsOn: [{name: absent}]"), "", shortGrace)
		requireLastingFailure(t, s, "DependencyNotReady")
	})
	s.runStep(t, "repair of the dependency", healthy, apply("fourth"))
}
