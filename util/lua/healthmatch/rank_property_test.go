package healthmatch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gobwas/glob"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// generator draws from a small alphabet, so that keys often match and often tie.
type generator struct{ *rand.Rand }

func newGenerator(seed uint64) generator {
	return generator{rand.New(rand.NewPCG(seed, 0))}
}

func (g generator) join(atMost int, parts ...string) string {
	var text strings.Builder
	for range 1 + g.IntN(atMost) {
		text.WriteString(parts[g.IntN(len(parts))])
	}
	return text.String()
}

func (g generator) groupKind() schema.GroupKind {
	if g.IntN(4) == 0 {
		return schema.GroupKind{Kind: g.join(4, "a", "b")}
	}
	return schema.GroupKind{Group: g.join(4, "a", "b"), Kind: g.join(4, "a", "b")}
}

func (g generator) key() string {
	part := func() string {
		return g.join(3, "a", "b", "*", "*", "*", "**", "?", "[ab]", "[!a]", `\a`, "{a,b}", "{,a*}", "{*,{a,bb}}", "{a/,b}")
	}
	return part() + g.join(1, "/", "/", "/", `\/`, "", "?") + part()
}

func (g generator) keys(count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = g.key()
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func TestRankIgnoresTheOrderOfKeys(t *testing.T) {
	t.Parallel()
	g := newGenerator(1)
	for range 300 {
		keys, gk := g.keys(30), g.groupKind()
		want := rankTexts(keys, gk)
		g.Shuffle(len(keys), func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
		require.Equal(t, want, rankTexts(keys, gk), gk)
	}
}

// A relation is a strict total order if it agrees with the positions in some list.
func TestRankIsTotal(t *testing.T) {
	t.Parallel()
	g := newGenerator(2)
	for range 100 {
		ranked := rank(parseKeys(g.keys(80)), g.groupKind())
		for i, a := range ranked {
			for _, b := range ranked[i+1:] {
				forward, _ := compare(a, b)
				backward, _ := compare(b, a)
				require.True(t, forward < 0 && backward > 0, "%q and %q", a.key.text, b.key.text)
			}
		}
	}
}

func TestStrictlyNarrowerKeyWins(t *testing.T) {
	t.Parallel()
	// Stars can stand for a letter that no key has, so this one name tells whether wide matches all that narrow does.
	covers := func(wide, narrow string) bool {
		return glob.MustCompile(wide).Match(strings.ReplaceAll(narrow, "*", "z"))
	}
	g := newGenerator(3)
	key := func() string { return g.join(4, "a", "b", "*") + "/" + g.join(4, "a", "b", "*") }
	for checked := 0; checked < 2000; {
		narrow, wide := key(), key()
		if !covers(wide, narrow) || covers(narrow, wide) {
			continue
		}
		checked++
		gk := groupKind(strings.ReplaceAll(narrow, "*", g.join(2, "a", "b")))
		require.Equal(t, []string{narrow, wide}, rankTexts([]string{wide, narrow}, gk), gk)
	}
}

func TestMatchingEqualsGlob(t *testing.T) {
	t.Parallel()
	g := newGenerator(4)
	matches := 0
	for range 5000 {
		text := g.key()
		k, stock := parseKey(text), glob.MustCompile(text)
		for range 10 {
			name := nameOf(g.groupKind())
			require.Equal(t, stock.Match(name), k.matches(name), "%q against %q", text, name)
			if stock.Match(name) {
				matches++
			}
		}
	}
	assert.Greater(t, matches, 5000)
}

func TestBracesRankAsTheirBestExpansion(t *testing.T) {
	t.Parallel()
	g := newGenerator(5)
	part := func() string { return g.join(2, "", "a", "b", "*", "*", "?", "[ab]", "/") }
	for checked := 0; checked < 2000; {
		before, left, right, after, gk := part(), part(), part(), part(), g.groupKind()
		braced := rank([]*key{parseKey(before + "{" + left + "," + right + "}" + after)}, gk)
		if len(braced) == 0 {
			continue
		}
		checked++
		want := rank([]*key{parseKey(before + left + after), parseKey(before + right + after)}, gk)[0]
		want.key = braced[0].key
		require.Equal(t, want, braced[0], "%q against %s", want.key.text, gk)
	}
}
