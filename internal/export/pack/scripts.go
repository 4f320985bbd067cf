package pack

import (
	_ "embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"argocd-health/internal/keys"
	"argocd-health/internal/patched"
	"argocd-health/internal/stock"
)

var (
	//go:embed clock.lua
	clockLua string
	//go:embed grace.lua
	graceLua string
	//go:embed stale.lua
	staleLua string

	comment       = regexp.MustCompile(`(?m)^\s*--.*$`)
	trailingSpace = regexp.MustCompile(`(?m)[ \t\r]+$`)
	setsSince     = regexp.MustCompile(`\bsince\s*=`)
	// spacing is the space that Lua does not need, or else a string, which keeps its own.
	spacing = regexp.MustCompile(`("[^"]*")| ?([=~<>]=|[-+*/%=<>,(){}]) ?`)
)

// builtin is one of the patched build's scripts, made to run on stock.
type builtin struct {
	script string
	// differs says that stock gives other verdicts without it.
	differs bool
}

// builtins are by key.
var builtins = sync.OnceValue(func() map[string]builtin {
	all := map[string]builtin{}
	files, _ := fs.Glob(patched.Scripts(), "*/*/health.lua") // The pattern is valid.
	for _, file := range files {
		text, _ := fs.ReadFile(patched.Scripts(), file) // It is in memory.
		key, source := keys.BuiltinKey(path.Dir(file)), string(text)
		gk := keys.ParseName(strings.ReplaceAll(key, "*", "x"))
		var after []string
		if guard := guardInLua(gk); guard != "" {
			after = append(after, "local guard = "+guard, staleLua)
		}
		if setsSince.MatchString(source) {
			after = append(after, graceLua)
		}
		all[key] = builtin{script: wrap(source, after), differs: len(after) > 0 || source != stock.Builtin(gk)}
	}
	return all
})

// wrap passes the verdict of a script through more Lua. Stock's scripts can share no code, so each gets its own copy.
// The script comes first, where it cannot see the copy's variables.
func wrap(script string, after []string) string {
	// With a space at the end of a line, YAML would write the script as one quoted line.
	script = strings.TrimSpace(trailingSpace.ReplaceAllString(script, "")) + "\n"
	if len(after) == 0 {
		return script
	}
	code := comment.ReplaceAllString(strings.Join(slices.Insert(after, 0, clockLua), "\n"), "")
	code = spacing.ReplaceAllString(strings.Join(strings.Fields(code), " "), "$1$2")
	return fmt.Sprintf("local hs = (function()\n%send)()\n%s\nreturn hs\n", script, code)
}
