// Package parity compares our packages with stock Argo CD, which this module links unmodified, in one process.
package parity

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	log "github.com/sirupsen/logrus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

type overrides = map[string]appv1.ResourceOverride

func TestMain(m *testing.M) {
	// Stock logs each bad key on every lookup.
	log.SetOutput(io.Discard)
	m.Run()
}

func object(group, kind string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(schema.GroupVersionKind{Group: group, Version: "v1", Kind: kind})
	return obj
}

// Stock is repeatable when it has one key, so asking it about each in turn gives the set of keys that match.
func TestTheSameKeysMatchAsOnStock(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	join := func(atMost int, parts ...string) string {
		var text strings.Builder
		for range random.IntN(atMost + 1) {
			text.WriteString(parts[random.IntN(len(parts))])
		}
		return text.String()
	}

	matches := 0
	for range 200 {
		settings := overrides{}
		for range 50 {
			// Loose brackets and backslashes make some keys invalid.
			key := join(6, "a", "b", "é", "*", "*", "*", "**", "/", "/", "?", "[!/]", "[a-b]", "{a,b}", "{aba,b}", "{*a,}", "{", ",", "}", "[", "]", `\`)
			settings[key] = appv1.ResourceOverride{HealthLua: "-- " + key}
		}
		for range 10 {
			obj := object(join(3, "a", "b", "é"), "a"+join(3, "a", "b"))
			var want []string
			for key, override := range settings {
				script, _, err := lua.VM{ResourceOverrides: overrides{key: override}}.GetHealthScript(obj)
				require.NoError(t, err)
				if script != "" {
					want = append(want, key)
				}
			}

			var got []string
			explanation := healthcheck.For(settings).Matcher().Explain(obj.GroupVersionKind().GroupKind())
			if explanation.Winner.Script != "" {
				got = append(got, explanation.Winner.Key)
			}
			for _, loser := range explanation.Losers {
				got = append(got, loser.Check.Key)
			}
			require.ElementsMatch(t, want, got, obj.GroupVersionKind())
			matches += len(want)
		}
	}
	assert.Greater(t, matches, 5000)
}
