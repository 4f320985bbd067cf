package cli

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/builtins"
)

// test/builtins gives the scripts as overrides. Here they must be found with no settings.
func TestCasesOfCrossplaneAndOLM(t *testing.T) {
	t.Parallel()
	cases, err := builtins.Load("../builtins/testdata/*/*.yaml")
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	var stream strings.Builder
	for _, c := range cases {
		require.NoError(t, json.NewEncoder(&stream).Encode(c.Object))
	}
	judged := run(t, stream.String(), "check", "-", "-o", "json").resources(t)
	require.Len(t, judged, len(cases))
	for i, got := range judged {
		assert.EqualValues(t, cases[i].Want, got.Status, cases[i].File)
		assert.Contains(t, got.Message, cases[i].Says, cases[i].File)
	}
}
