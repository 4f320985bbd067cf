package healthvm

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

// everyUse calls the four functions that take a pattern, and returns all that they give or raise.
const everyUse = `
	local text, pattern, template, n = ...
	local results = {}
	local function note(...)
		for i = 1, select("#", ...) do
			local value = select(i, ...)
			results[#results + 1] = type(value) .. " " .. tostring(value)
		end
		results[#results + 1] = "|"
	end
	note(pcall(string.find, text, pattern))
	note(pcall(string.find, text, pattern, n))
	note(pcall(string.match, text, pattern))
	note(pcall(string.match, text, pattern, n))
	note(pcall(function() for a, b, c in text:gmatch(pattern) do note(a, b, c) end end))
	note(pcall(string.gsub, text, pattern, template))
	note(pcall(string.gsub, text, pattern, template, n))
	note(pcall(string.gsub, text, pattern, {a = "A", b = false, ab = 1.5, [""] = {}, [2] = "two"}))
	note(pcall(string.gsub, text, pattern, function(a, ...) note(a, ...) return a ~= "b" and a end))
	return table.concat(results, "\n")`

// besideGopherLua returns a check that our functions answer as gopher-lua's do. It reports whether find matched.
func besideGopherLua(tb testing.TB) func(t *testing.T, text, pattern, template string, n int) bool {
	tb.Helper()
	theirs, ours := lua.NewState(), newState(newRuntime().safeOS, true)
	runner := func(l *lua.LState) func(t *testing.T, args ...lua.LValue) string {
		fn, err := l.LoadString(everyUse)
		require.NoError(tb, err)
		return func(t *testing.T, args ...lua.LValue) string {
			t.Helper()
			defer l.SetTop(0)
			require.NoError(t, l.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}, args...))
			return l.ToString(-1)
		}
	}
	onTheirs, onOurs := runner(theirs), runner(ours.l)
	return func(t *testing.T, text, pattern, template string, n int) bool {
		t.Helper()
		args := []lua.LValue{lua.LString(text), lua.LString(pattern), lua.LString(template), lua.LNumber(n)}
		ours.meter.start(ours.l)
		got, want := onOurs(t, args...), onTheirs(t, args...)
		// gopher-lua crashes on some references to a position, or to a capture that is still open.
		if !strings.Contains(want, "slice bounds out of range") {
			require.Equal(t, want, got, "text %q, pattern %q, template %q, n %d", text, pattern, template, n)
		}
		return strings.HasPrefix(want, "boolean true\nnumber")
	}
}

func TestPatternsMatchAsInGopherLua(t *testing.T) {
	t.Parallel()
	check, random := besideGopherLua(t), rand.New(rand.NewPCG(1, 2))
	some := func(most int, parts string) string {
		var text strings.Builder
		for choices, n := strings.Split(parts, ","), random.IntN(most+1); n > 0; n-- {
			text.WriteString(choices[random.IntN(len(choices))])
		}
		return text.String()
	}
	const rounds = 3000
	for _, family := range []struct{ text, pattern string }{
		{"a,a,b,b, ,1,\xff,é", "a,b,.,.*,.-,a*,b+,a?,.?,a-,%w+,%s*,[ab]*,[^a]-,(a*),(.-),(b?),(.+),(),$,^,é,\xff+,[\x80-\xff]*"},
		{"a,a,b,(,),\x00", "(a*),(.),(.-),(a(b?)),(),%1,%1,%2,%b(),%bab,%baa,a,b*,.-,(.,b?)"},
		{"a,b,-,],[,^,%,$,*,.,z,\xc3", "[,[,[^,],],],-,-,a,b,z,%,%a,%],%-,^,$,*,+,?,.,(,),%b,%f,%0,%1,\xc3"},
	} {
		matched := 0
		for range rounds {
			if check(t, some(12, family.text), some(6, family.pattern), some(4, "x,%,%%,%0,%1,%2,%3,\xfe"), random.IntN(20)-6) {
				matched++
			}
		}
		require.Greater(t, matched, rounds/10, "too few matches to prove anything: %s", family.pattern)
	}
}

func TestEveryEscapeHasTheSameBytesAsInGopherLua(t *testing.T) {
	t.Parallel()
	check, every := besideGopherLua(t), make([]byte, 256)
	for c := range every {
		every[c] = byte(c)
	}
	for c := range every {
		for _, form := range []string{"%%%s+", "[^%%%s]+", "[%s-\xc0]+", "[?-%s]+"} {
			check(t, string(every), fmt.Sprintf(form, every[c:c+1]), "", 1)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	f.Add("error in spec: denied", ".*error.*(spec).-(%a+)$", "%2 %1", int8(2))
	f.Add("f(é(\xff))=\"x\"", "(%b())=([\"'])()[^%s-]-%2", "%%%3%", int8(-9))
	check := besideGopherLua(f)
	f.Fuzz(func(t *testing.T, text, pattern, template string, n int8) {
		repetitions := strings.Count(pattern, "*") + strings.Count(pattern, "+") + strings.Count(pattern, "-") + strings.Count(pattern, "?")
		// Beyond this, gopher-lua's own matcher may never end.
		if len(text) > 24 || len(pattern) > 40 || len(template) > 40 || repetitions > 4 {
			t.Skip()
		}
		check(t, text, pattern, template, int(n))
	})
}
