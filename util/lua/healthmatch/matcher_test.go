package healthmatch

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// newMatcher has built-in scripts in dirs, and a Go check for every kind in the group apps.
func newMatcher(t *testing.T, overrides map[string]Override, dirs ...string) *Matcher {
	t.Helper()
	files := fstest.MapFS{"apps/Deployment/actions/discovery.lua": {Data: []byte("not a health script")}}
	for _, dir := range dirs {
		files[dir+"/health.lua"] = &fstest.MapFile{Data: []byte("-- " + dir)}
	}
	builtins, err := LoadBuiltins(files, func(gk schema.GroupKind) bool { return gk.Group == "apps" })
	require.NoError(t, err)
	return New(overrides, builtins)
}

func scripted(keys ...string) map[string]Override {
	overrides := map[string]Override{}
	for _, key := range keys {
		overrides[key] = Override{Script: "-- " + key}
	}
	return overrides
}

func describe(explanation Explanation) []string {
	lines := []string{explanation.Winner.String()}
	for _, loser := range explanation.Losers {
		lines = append(lines, fmt.Sprintf("%s: %s", loser.Check, loser.Reason))
	}
	return lines
}

func TestMatchTiers(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name       string
		keys, dirs []string
		want       Check
	}{
		{"apps/Job", []string{"apps/Job", "app?/Job"}, []string{"apps/Job"}, Check{SourceExactOverride, "apps/Job", "-- apps/Job", false}},
		{"apps/Job", []string{"*"}, []string{"apps/Job"}, Check{SourceWildcardOverride, "*", "-- *", false}},
		{"apps/Job", nil, []string{"apps/Job", "_/Job"}, Check{SourceExactBuiltin, "apps/Job", "-- apps/Job", true}},
		{"apps/Job", nil, []string{"apps/_", "_/_"}, Check{SourceWildcardBuiltin, "_/_", "-- _/_", true}},
		{"apps/Deployment", []string{"batch/*"}, []string{"batch/_"}, Check{SourceGo, "apps/Deployment", "", false}},
		{"Pod", []string{"Pod", "*"}, nil, Check{SourceExactOverride, "Pod", "-- Pod", false}},
		{"Pod", []string{"*/*"}, []string{"_/_"}, Check{}},
		{"a/B", nil, []string{"_"}, Check{}},
	} {
		m := newMatcher(t, scripted(tt.keys...), tt.dirs...)
		assert.Equal(t, tt.want, m.Match(groupKind(tt.name)))
		assert.Equal(t, tt.want, m.Match(groupKind(tt.name)), "remembered")
	}
}

func TestMatchTakesUseOpenLibsFromTheWinnerAlone(t *testing.T) {
	t.Parallel()
	m := newMatcher(t, map[string]Override{
		"a/Closed": {UseOpenLibs: true},
		"a/Clos*":  {UseOpenLibs: true},
		"a/*":      {Script: "closed"},
		"*/*":      {Script: "open", UseOpenLibs: true},
	})
	assert.Equal(t, Check{SourceWildcardOverride, "a/*", "closed", false}, m.Match(groupKind("a/Closed")))
	assert.Equal(t, Check{SourceWildcardOverride, "*/*", "open", true}, m.Match(groupKind("b/Open")))
}

func TestExplain(t *testing.T) {
	t.Parallel()
	overrides := scripted("app*/Deploy*", "*pps/Deploy*", "{*pps,x}/Deploy*", "*/Deploy*", "apps/*", "apps?Deployment", "batch/*", "[")
	overrides["apps/Deployment"] = Override{}
	overrides["*/Deployment"] = Override{UseOpenLibs: true}
	assert.Equal(t, []string{
		`wildcard override "*pps/Deploy*"`,
		`wildcard override "app*/Deploy*": sort order`,
		`wildcard override "{*pps,x}/Deploy*": more forms`,
		`wildcard override "*/Deploy*": less specific group`,
		`wildcard override "apps/*": less specific kind`,
		`wildcard override "apps?Deployment": cannot be ranked`,
		`built-in script "apps/Deployment": lower tier`,
		`wildcard built-in script "apps/_": lower tier`,
		`Go check "apps/Deployment": lower tier`,
		`override "apps/Deployment": no script`,
		`wildcard override "*/Deployment": no script`,
	}, describe(newMatcher(t, overrides, "apps/Deployment", "apps/_").Explain(groupKind("apps/Deployment"))))

	assert.Equal(t, []string{`override "a/B"`, `wildcard override "a/*": lower tier`},
		describe(newMatcher(t, scripted("a/B", "a/*")).Explain(groupKind("a/B"))))
	assert.Equal(t, []string{`wildcard built-in script "_/B"`, `wildcard built-in script "a/_": sort order`},
		describe(newMatcher(t, nil, "a/_", "_/B").Explain(groupKind("a/B"))))
	assert.Equal(t, []string{"no check", `wildcard override "*/*": no script`},
		describe(newMatcher(t, map[string]Override{"*/*": {}}).Explain(groupKind("a/B"))))
}

func TestMatchEqualsBruteForce(t *testing.T) {
	t.Parallel()
	g := newGenerator(6)
	for range 3000 {
		keys, gk := simpleCase(g.Rand)
		overrides := map[string]Override{}
		for _, key := range keys {
			overrides[key] = Override{Script: g.join(1, "", key, key), UseOpenLibs: g.IntN(2) == 0}
		}
		want := modelWinner(slices.DeleteFunc(keys, func(key string) bool { return overrides[key].Script == "" }), gk)

		got := newMatcher(t, overrides).Match(gk)

		require.Equal(t, want, got.Key, "%s among %v", gk, overrides)
		require.Equal(t, overrides[want].Script, got.Script)
		require.Equal(t, overrides[want].UseOpenLibs, got.UseOpenLibs)
	}
}

func TestMatchIsBoundedUnderConcurrentUse(t *testing.T) {
	t.Parallel()
	m := newMatcher(t, scripted("*/*", "*/*7"))
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for i := range 2*maxRemembered + 10 {
				want := "*/*"
				if i%10 == 7 {
					want = "*/*7"
				}
				assert.Equal(t, want, m.Match(schema.GroupKind{Group: "a", Kind: strconv.Itoa(i)}).Key)
			}
		})
	}
	workers.Wait()
	assert.LessOrEqual(t, len(m.winners), maxRemembered)
}

func TestNewLogsEachBadKeyOnce(t *testing.T) {
	t.Parallel()
	unclosed := rand.Text() + "{"
	m := newMatcher(t, scripted(unclosed))
	assert.Empty(t, m.Match(groupKind(bucket)).Key)
	assert.Empty(t, m.Match(groupKind(providerConfig)).Key)
	assert.Len(t, loggedAbout(unclosed), 1)
}

func TestLoadBuiltinsNamesAnInvalidPattern(t *testing.T) {
	t.Parallel()
	_, err := LoadBuiltins(fstest.MapFS{"_[/_/health.lua": {}}, nil)
	require.ErrorContains(t, err, `"_[/_"`)
}
