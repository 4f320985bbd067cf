package builtins

import (
	"testing"
	"testing/synctest"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHeaderOfACase(t *testing.T) {
	// The clock of a bubble starts with the year 2000.
	synctest.Test(t, func(t *testing.T) {
		c, err := parse([]byte(`# age: 60
# says: a: b
# want: Degraded or Healthy
kind: Widget
# want: Suspended
status: {message: "at 2026-01-01T00:00:00Z", conditions: [{time: "2026-01-01T00:00:00.5+02:00"}]}`))
		require.NoError(t, err)
		assert.Equal(t, Case{
			Allowed: []health.HealthStatusCode{"Degraded", "Healthy"}, Want: "Degraded", Says: "a: b",
			Object: object(t, `{kind: Widget, metadata: {creationTimestamp: "1999-12-31T23:00:00Z"},
				status: {message: "at 2026-01-01T00:00:00Z", conditions: [{time: "1999-12-31T23:00:00Z"}]}}`),
		}, c)
	})
	for _, text := range []string{"kind: Widget", "# want: Healthy\n# age: 1h\nkind: Widget"} {
		_, err := parse([]byte(text))
		require.Error(t, err, text)
	}
}
