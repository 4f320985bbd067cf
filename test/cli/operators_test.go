package cli

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/builtins"
)

// judgeAll returns one verdict for each object, in their order.
func judgeAll(t *testing.T, objects []*unstructured.Unstructured, flags ...string) []resource {
	t.Helper()
	var stream strings.Builder
	for _, obj := range objects {
		stream.WriteString("---\n")
		require.NoError(t, json.NewEncoder(&stream).Encode(obj.Object))
	}
	judged := run(t, stream.String(), append([]string{"check", "-", "-o", "json"}, flags...)...).resources(t)
	require.Len(t, judged, len(objects))
	return judged
}

// Only the binary has the patched scripts, the guard against a stale status and the grace together.
func TestCasesOfOperators(t *testing.T) {
	cases, err := builtins.Load("../operators/testdata/*/*.yaml")
	require.NoError(t, err)
	var objects []*unstructured.Unstructured
	for _, c := range cases {
		objects = append(objects, c.Object)
	}
	for i, got := range judgeAll(t, objects) {
		assert.Contains(t, cases[i].Allowed, health.HealthStatusCode(got.Status), "%s: %s", filepath.Base(cases[i].File), got.Message)
	}
}
