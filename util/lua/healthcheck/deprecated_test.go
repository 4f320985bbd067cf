package healthcheck

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAttribute(t *testing.T) {
	malformed := object("apps", "Deployment")
	malformed.Object["spec"] = "not an object"
	for script, want := range map[string]string{
		`error("boom")`: `wildcard override "apps/*"`,
		`return nil`:    `Go check "apps/Deployment"`,
	} {
		_, err := health.GetResourceHealth(malformed, For(overrides{"apps/*": {HealthLua: script}}))
		require.Error(t, err)
		assert.Equal(t, want, Attribute(malformed, err).Check.String())
	}
}
