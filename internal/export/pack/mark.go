package pack

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// What a script of the pack is, as its mark says.
const (
	roleBuiltin    = "judges"
	roleComposite  = "judges the composites"
	roleDispatcher = "ranks"
)

var markLine = regexp.MustCompile(`^-- argocd-health pack (\S+), sum (\w+), (` + roleComposite + `|` + roleBuiltin + `|` + roleDispatcher + `) (.*)\n`)

// Version is the release of Argo CD, and a digest of all that this command can put in a pack.
var Version = sync.OnceValue(func() string {
	release := "v0.0.0"
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == "github.com/argoproj/argo-cd/v3" {
				release = module.Version
			}
		}
	}
	all := []string{dispatchLua}
	for _, key := range slices.Sorted(maps.Keys(builtins())) {
		all = append(all, key, builtins()[key].script)
	}
	return release + "+" + sum(strings.Join(all, "\n"))
})

// mark is the first line of each script of the pack.
type mark struct {
	// sum is of the text below, and shows whether that was edited.
	version, sum, role string
}

func newMark(role string, keys []string, text string) string {
	quoted := make([]string, len(keys))
	for i, key := range keys {
		quoted[i] = quote(key)
	}
	return fmt.Sprintf("-- argocd-health pack %s, sum %s, %s %s\n", Version(), sum(text), role, strings.Join(quoted, " "))
}

// cutMark returns false unless the script is one that the pack gave to key. Under another key it is the user's copy.
func cutMark(key, script string) (_ mark, text string, ok bool) {
	found := markLine.FindStringSubmatch(script)
	if found == nil || !strings.Contains(found[4], quote(key)) {
		return mark{}, script, false
	}
	return mark{found[1], found[2], found[3]}, script[len(found[0]):], true
}

// sum ignores the last line break, which YAML tools drop.
func sum(text string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.TrimSpace(text))))
}
