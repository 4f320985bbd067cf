package keys

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

func TestIntersect(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ a, b, want string }{
		{"*/ProviderConfig", "*.upbound.io/*", "*.upbound.io/ProviderConfig"},
		{"*Config", "*.upbound.io*", "*.upbound.io*/*Config"},
		{"*/Provider*", "a.io/*Config", "a.io/Provider*Config"},
		{"{a,b}.io/*", "{b,c}.io/*", "b.io/*"},
		{"{a,b}.io/*", "*/Bucket", "{a.io/Bucket,b.io/Bucket}"},
		{"s[1-3].io/*", "s[3-5].io/?", "s[3].io/?"},
		{"*.aws.*/*", "*.upbound.io/*", "{*.aws.upbound.io/*,*.aws.*.upbound.io/*}"},
		{"apps?Dep*", "*/*ment", "apps/Dep*ment"},
		{"Config*", "*Map", "ConfigMap"},
		{"*.upbound.io/*", "*.crossplane.io/*", ""},
		{"*/*Config", "*/*Usage", ""},
		{"*/*", "Pod*", ""},
		{"/*", "Pod*", ""},
	} {
		got := ""
		if both := Intersect(Parse(tt.a), Parse(tt.b)); both != nil {
			got = both.Text
		}
		assert.Equal(t, tt.want, got, "%s and %s", tt.a, tt.b)
	}
}

// Every short name is tried, so the intersection is known to be exact.
func TestIntersectAgreesWithTheMatcher(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	part := func(pieces ...string) string {
		var text strings.Builder
		for range 1 + random.IntN(3) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	key := func() string { return part("a", "b", "*", "*", "?", "[ac]") + "/" + part("A", "B", "*", "*", "?") }
	words := []string{"a", "b", "c"}
	for i := 0; len(words[i]) < 3; i++ {
		words = append(words, words[i]+"a", words[i]+"b", words[i]+"c")
	}

	overlaps := 0
	for range 200 {
		a, b := key(), key()
		both := Intersect(Parse(a), Parse(b))
		if both != nil {
			overlaps++
			require.True(t, both.Within(Parse(a)) && both.Within(Parse(b)) && both.Within(both), "the examples of %s and %s", a, b)
		}
		for _, group := range words {
			for _, kind := range words {
				gk := schema.GroupKind{Group: group, Kind: strings.ToUpper(kind)}
				if want := Matches(a, gk) && Matches(b, gk); want != (both != nil && Matches(both.Text, gk)) {
					require.Failf(t, "wrong intersection", "%s and %s give %+v, but both match %v is %t", a, b, both, gk, want)
				}
			}
		}
	}
	assert.Greater(t, overlaps, 40)
}

func TestKeysWithManyBracesAreBounded(t *testing.T) {
	t.Parallel()
	atLimit := Parse(strings.Repeat("{*a,*b}", 10) + "/*")
	assert.NotEmpty(t, atLimit.Examples)
	assert.NotNil(t, Intersect(atLimit, Parse(strings.Repeat("{*b,*a}", 10)+"/K*")))
	assert.Empty(t, Parse(strings.Repeat("{*a,*b}", 40)+"/*").Examples)
	assert.Nil(t, Intersect(Parse(strings.Repeat("*a", 400)), Parse(strings.Repeat("*b", 400))))
	assert.Nil(t, Parse("{a"))
}
