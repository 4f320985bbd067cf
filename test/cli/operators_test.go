package cli

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/builtins"
)

// Only the binary has both the patched scripts and the guard against a stale status.
func TestCasesOfOperators(t *testing.T) {
	cases, err := builtins.Load("../operators/testdata/*/*.yaml")
	require.NoError(t, err)
	args := []string{"check", "-o", "json"}
	for _, c := range cases {
		args = append(args, c.File)
	}
	judged := run(t, "", args...).resources(t)
	require.Len(t, judged, len(cases))
	for i, c := range cases {
		assert.Equal(t, string(c.Want), judged[i].Status, "%s: %s", filepath.Base(c.File), judged[i].Message)
	}
}
