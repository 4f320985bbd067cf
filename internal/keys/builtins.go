package keys

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"argocd-health/internal/patched"
	"argocd-health/util/lua/healthmatch"
)

// BuiltinWildcards returns a key for each wildcard built-in script, such as *.upbound.io/*.
var BuiltinWildcards = sync.OnceValue(func() []string {
	var keys []string
	for _, dir := range builtinDirs() {
		if strings.Contains(dir, "_") {
			keys = append(keys, BuiltinKey(dir))
		}
	}
	return keys
})

// BuiltinKey writes the directory of a built-in script as a key: _.upbound.io/_ is *.upbound.io/*.
func BuiltinKey(dir string) string {
	return strings.ReplaceAll(dir, "_", "*")
}

var builtinDirs = sync.OnceValue(func() []string {
	scripts, _ := fs.Glob(patched.Scripts(), "*/*/health.lua") // The pattern is valid.
	for i, script := range scripts {
		scripts[i] = path.Dir(script)
	}
	return scripts
})

// HiddenBuiltin returns the built-in check that would judge if no override did.
func HiddenBuiltin(explanation healthmatch.Explanation) (healthmatch.Check, bool) {
	i := slices.IndexFunc(explanation.Losers, func(loser healthmatch.Loser) bool { return !IsOverride(loser.Check) && !loser.Check.IsGeneric() })
	if i < 0 || !IsOverride(explanation.Winner) {
		return healthmatch.Check{}, false
	}
	return explanation.Losers[i].Check, true
}

// IsOverride reports whether a check comes from argocd-cm.
func IsOverride(check healthmatch.Check) bool {
	return check.Source == healthmatch.SourceExactOverride || check.Source == healthmatch.SourceWildcardOverride
}
