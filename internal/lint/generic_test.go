package lint

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/judge"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

func TestGenericEntries(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]settings.Rule{
		`[{match: "*/*"}, {match: "*.a.io/*", waitForStatus: true}, {match: b.a.io/Policy, enabled: false}]`: nil,
		`[{match: "*/Thing"}, {match: "*.a.io/*"}]`:                                                          nil,
		`[{match: "*/Thing", enabled: false}, {match: "*.a.io/*"}]`:                                          {settings.CrossingKeys},
		`[{match: "*/Thing", enabled: false}, {match: "*.a.io/*"}, {match: "*.a.io/Thing"}]`:                 nil,
		`[{match: "*.a.io/*"}, {match: "**.a.io/*"}]`:                                                        {settings.NeverWins},
		`[{match: apps/Deployment}, {match: a.io/v1/Thing}]`:                                                 {settings.NeverWins, settings.NeverWins},
		`[{match: "*/*", waitForStatus: true}]`:                                                              {settings.WaitsForEver},
		`[{macth: a}, {match: "*/*"}, {match: "*/*"}]`:                                                       {settings.InvalidValue, settings.InvalidValue},
	} {
		parsed, err := (&settings.ConfigMap{Data: map[string]string{healthmatch.GenericKey: text}}).Parse(t.Context())
		require.NoError(t, err)
		var found []settings.Rule
		for _, f := range Run(parsed, judge.Patched) {
			found = append(found, f.Rule)
		}
		assert.Equal(t, want, found, text)
	}
}

func TestScriptThatBuildsOnTheNextHidesNothing(t *testing.T) {
	t.Parallel()
	const guarded = "return nextHealth and nextHealth()"
	assert.Empty(t, lintScripts(t, map[string]string{"cert-manager.io/*": guarded, "**.a.io/*": guarded, "*.a.io/*": guarded}))
	assert.Equal(t, []string{"no-rollback a.io/Thing"}, lintScripts(t, map[string]string{"a.io/Thing": "return nextHealth()"}))
}
