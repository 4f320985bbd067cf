package healthmatch

import (
	"crypto/rand"
	"strings"
	"testing"

	"github.com/gobwas/glob"
	"github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// logHook is shared by parallel tests, so each looks only for keys of its own.
var logHook = test.NewGlobal()

func loggedAbout(text string) []string {
	var messages []string
	for _, entry := range logHook.AllEntries() {
		if strings.Contains(entry.Message, text) {
			messages = append(messages, entry.Message)
		}
	}
	return messages
}

func TestFormCount(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]int{
		"*/*":                       1,
		"Pod":                       1,
		"*":                         2,
		"***":                       2,
		"*{*}":                      2,
		"*a*":                       3,
		"{a,b}/{c,d,{e,f}}":         8,
		`\{a,b}/[{,}]`:              1,
		"{a/*,b*}":                  3,
		strings.Repeat("{a,b}", 10): MaxForms,
		strings.Repeat("{a,b}", 99): MaxForms + 1,
	} {
		k := parseKey(text)
		assert.Equal(t, want, k.formCount, text)
		assert.Equal(t, want > MaxForms, k.problem != nil, text)
	}
}

// On glob alone, most of these run for hours or exhaust memory. Some have few enough forms to be ranked.
func TestExplosiveKeys(t *testing.T) {
	t.Parallel()
	repeat := strings.Repeat
	for _, tt := range []struct {
		key, name string
		want      bool
	}{
		{repeat("{a,aa}", 30) + "/*", repeat("a", 45) + "/K", true},
		{repeat("{a,aa}", 30) + "/*", repeat("a", 45) + "b/K", false},
		{repeat("{a,a}", 30) + "?/*", repeat("a", 32) + "/K", false},
		{repeat("{*a,*b}", 30) + "/?", repeat("a", 250) + "/KK", false},
		{repeat("{*a,*b}", 10) + "/?", repeat("a", 250) + "/KK", false},
		{repeat("*{b,a}", 10) + "/?", repeat("a", 250) + "/KK", false},
		{"{" + repeat("{*a,*b}", 9) + "/?,*/KK}", repeat("a", 250) + "/KK", true},
		{repeat("{,}", 20000) + "*/*", bucket, true},
		{repeat("{", 5000) + "*/*" + repeat("}", 5000), bucket, true},
		{repeat("*a", 100) + "?/*", repeat("a", 250) + "bb/K", false},
	} {
		_, matched := MostSpecific([]string{tt.key}, groupKind(tt.name))
		assert.Equal(t, tt.want, matched, "%.40s", tt.key)
	}
}

func TestMatchingKeepsWhatGlobMisses(t *testing.T) {
	t.Parallel()
	const text, name = "*{abc,b}*?d", "abcd"
	k := parseKey(text)
	assert.True(t, k.pattern.matches(name))
	assert.Equal(t, glob.MustCompile(text).Match(name), k.matches(name))
}

func TestEachBadKeyIsLogged(t *testing.T) {
	t.Parallel()
	unclosed, explosive, sound := rand.Text()+"[", rand.Text()+strings.Repeat("{a,b}", 11), rand.Text()+"*"
	New(map[string]Override{unclosed: {}, explosive: {}, sound: {}}, nil)
	require.Len(t, loggedAbout(unclosed), 1)
	assert.Contains(t, loggedAbout(unclosed)[0], "never matches")
	require.Len(t, loggedAbout(explosive), 1)
	assert.Contains(t, loggedAbout(explosive)[0], "more than 1024")
	assert.Empty(t, loggedAbout(sound))
}

func FuzzParseKey(f *testing.F) {
	for _, text := range []string{"*/*", "*", "[!/]*/Bucket", `s3*\/*`, "{s3,{a,b}*}.*/[A-C]??ket", "{,}", "[", "{a", `\`, "[]-]]", "a,b}", "\xff"} {
		f.Add(text, bucket)
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		k, gk := parseKey(text), groupKind(name)
		ranked := rank([]*key{k}, gk)
		stock, err := glob.Compile(text)
		if err != nil {
			require.Error(t, k.problem)
			require.Empty(t, ranked)
			return
		}
		walked, steps := k.pattern.match(nameOf(gk))
		if steps > maxBacktrackingSteps {
			return
		}
		require.Equal(t, stock.Match(nameOf(gk)), len(ranked) == 1)
		if len(ranked) == 1 {
			require.True(t, walked)
		}
	})
}
