package healthmatch

import (
	"fmt"
	"slices"

	"github.com/gobwas/glob"
	log "github.com/sirupsen/logrus"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// MaxForms is how many forms of a key are read. A key with more still matches, and ranks last.
	MaxForms = 1024
	// maxBacktrackingSteps keeps one call of glob's matcher within a few milliseconds.
	maxBacktrackingSteps = 100_000
)

// ErrTooManyForms is the problem of a key with more than MaxForms.
var ErrTooManyForms = fmt.Errorf("it stands for more than %d patterns, so it ranks below every other key that matches", MaxForms)

// key is a parsed resource override key.
type key struct {
	text string
	// glob is nil when the text does not compile.
	glob      *glob.Pattern
	pattern   pattern
	hasBraces bool
	// formCount stops at MaxForms+1.
	formCount int
	// problem says why the key will not work as its author expects.
	problem error
}

func parseKey(text string) *key {
	compiled, err := glob.Compile(text)
	if err != nil {
		return &key{text: text, problem: fmt.Errorf("it is not a valid pattern, so it never matches: %w", err)}
	}
	k := &key{text: text, glob: compiled, pattern: parsePattern(text)}
	k.hasBraces = slices.ContainsFunc(k.pattern, func(t Term) bool { return t.typ == braces })
	for range k.pattern.forms() {
		k.formCount++
		if k.formCount > MaxForms {
			k.problem = ErrTooManyForms
			break
		}
	}
	return k
}

// Expand returns a key once for each choice among its braces, with adjacent stars merged. It fails if the key does not
// compile, or with ErrTooManyForms.
func Expand(text string) (expansions [][]Term, err error) {
	k := parseKey(text)
	if k.problem == nil {
		k.pattern.expand(nil, func(p pattern) bool {
			expansions = append(expansions, slices.Clone(p))
			return true
		})
	}
	return expansions, k.problem
}

func (k *key) logProblem() {
	if k.problem != nil {
		log.Warnf("Resource override key %q in argocd-cm: %v", k.text, k.problem)
	}
}

// matches reports whether the key matches the result of nameOf.
func (k *key) matches(name string) bool {
	if k.glob == nil {
		return false
	}
	// glob has the last word wherever it can be afforded, because it misses a few matches when braces stand between
	// stars, and ranking must not change which keys match.
	if k.hasBraces {
		if matched, steps := k.pattern.match(name); !matched || steps > maxBacktrackingSteps {
			return matched
		}
	}
	return k.glob.Match(name)
}

// nameOf returns the text that keys are matched against.
func nameOf(gk schema.GroupKind) string {
	if gk.Group == "" {
		return gk.Kind
	}
	return gk.Group + "/" + gk.Kind
}
