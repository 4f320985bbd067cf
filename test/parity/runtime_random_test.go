package parity

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// grammar makes scripts of the constructs that the runtime rewrites, in every position. gopher-lua's compiler has quirks
// of its own, and the rewriting must neither wake nor hide one.
var grammar = map[string][]string{
	"stmt": {
		"<target> = <expr>", "p = <expr> .. <expr>", "<target>, <target> = <expr>, <expr>", "p, <target> = <var> .. <expr>, <expr>",
		"local <local> = <expr>", "local <local>, <local> = <expr>, <expr>",
		"t[<key>] = <expr>", "t[<key>], <target> = <expr>, <expr>", "<target>, t[<key>] = <expr>, <expr>", "t.k = <expr>", "obj.spec[<key>] = <expr>",
		"note(<expr>, <expr>)", "if <test> then <stmt> else <stmt> end", "if <test> then return <expr> end", "for i = 1, 2 do <stmt> <stmt> end",
		"for _, b in ipairs({<expr>, <expr>}) do <stmt> end", "repeat <stmt> until <test> or true", "do <stmt> <stmt> end",
		"local function inner(a, p) <stmt> return <expr> end note(inner(<expr>, <expr>))",
	},
	"expr": {
		"<var>", "<var>", `"s"`, "7", "obj.kind", "<expr> .. <expr>", "<expr> .. <expr> .. <expr>", "(<expr> .. <expr>)", "two(<expr>)", "(two(<expr>))",
		"(t[<key>] or <expr>)", "(<test> and <expr> or <expr>)", "tostring(<test>)", "#{<expr>, <expr>}", "({<expr>, k = <expr>})[1]",
		"({[<key>] = <expr>, <expr>})[1]", "(function(p) return <expr> end)(<expr>)", "(obj.spec[<key>] or <var>)",
	},
	"test":  {"<expr> == <expr>", "<var> ~= <var>", `<expr> .. "" < <var> .. ""`, "t[<key>]", "not t[<key>]", "(<test> or <test>)", "(<test> and <test>)"},
	"key":   {"1", "2", `"k"`, "<var>", "<expr>", "#t + 1"},
	"var":   {"a", "p", "b", "up", "global"},
	"local": {"a", "b"},
	// Stock miscompiles some calls that are assigned to p, the last parameter.
	"target": {"a", "b", "up", "global"},
}

var symbol = regexp.MustCompile(`<[a-z]+>`)

func expand(random *rand.Rand, text string, depth int) string {
	return symbol.ReplaceAllStringFunc(text, func(name string) string {
		choices := grammar[strings.Trim(name, "<>")]
		if depth <= 0 {
			choices = choices[:min(len(choices), 2)]
		}
		return expand(random, choices[random.IntN(len(choices))], depth-1)
	})
}

func TestRuntimeOnRandomScripts(t *testing.T) {
	t.Parallel()
	const template = `local log, t, up = "", {}, "u" global = "g"
		local function note(...) for i = 1, select("#", ...) do log = log .. "|" .. tostring((select(i, ...))) end end
		local function two(x) note(x) return x, "second" end
		local function run(a, p) local b = "b" <stmt> <stmt> <stmt> return a, p, b end
		note(run("a", "p")) note(up, global) for k, v in pairs(t) do note(k, v) end
		return {status = "Healthy", message = log}`
	random, obj, failures := rand.New(rand.NewPCG(1, 0)), parseObject(t, edgeObject), 0
	const scripts = 5000
	for range scripts {
		script := expand(random, template, 3)
		stock := onStock(obj, script, false)
		require.Equal(t, stock, onOurs(obj, script, false), script)
		if stock.err != "" {
			failures++
		}
	}
	require.Less(t, failures, scripts/2, "most scripts should run to their end")
}
