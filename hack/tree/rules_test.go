package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var checkOurs = flag.Bool("series", false, "assemble this repository's tree, and check its series")

// TestOurSeriesKeepsItsRules checks the rules in docs/patches.md. `make apply-series` runs it.
func TestOurSeriesKeepsItsRules(t *testing.T) {
	if !*checkOurs {
		t.Skip("it assembles build/argo-cd, so it needs -series")
	}
	topics := topicsIn(t, "../..")
	for _, breach := range breaches(topics) {
		t.Error(breach)
	}

	// The first topic must be small enough to review at once, and to backport.
	added := 0
	for line := range strings.Lines(tree.run("diff", "--numstat", topics[0].commit+"~", topics[0].commit, "--", "*.go", ":!*_test.go")) {
		added += must(strconv.Atoi(strings.Fields(line)[0]))
	}
	assert.LessOrEqual(t, added, 120, "lines of Go outside tests that topic 1 adds")
}

func TestEachRuleCanBeBroken(t *testing.T) {
	c := newCheckout(t)
	edit := func(old, edited string) files {
		return files{linesFile: strings.Replace(readFiles(t, c.tree)[linesFile], old, edited, 1)}
	}
	c.commit("fix: beside\n\nUpstream: carry", edit("five\n6\n", "five\nsix\n"))
	c.commit("fix: rewrite\n\nUpstream: carry", edit("4\nfive\n", "four\nV\n"))
	c.commit("fix: offered\n\nUpstream: proposal\nDepends-on: feat: second", files{scriptB: "b\n"})
	c.commit("fix: a\n\nUpstream: carry\nOperator: a", files{scriptA: "a\n", "util/lua/a_test.go": "package lua\n"})
	c.commit("fix: b\n\nUpstream: carry\nOperator: b", files{scriptsDir + "/a.io/B/health.lua": "b\n", "other.txt": "edited\n"})
	c.run("export")

	assert.ElementsMatch(t, []string{
		`"fix: rewrite" rewrites lines that "fix: first" added, at ` + linesFile + ":4",
		`"fix: offered" is offered upstream, but depends on "feat: second", which is carried`,
		`"fix: offered" changes ` + scriptB + ", but has no Operator trailer",
		"patches/scripts/a.patch and patches/scripts/b.patch both change " + scriptsDir + "/a.io",
		"patches/scripts/b.patch changes other.txt, but outside " + scriptsDir + " it may only add files",
	}, breaches(topicsIn(t, c.root, c.env...)))
}

// topicsIn opens the tree of a repository in this process.
func topicsIn(t *testing.T, root string, env ...string) []topic {
	t.Helper()
	t.Chdir(root)
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	openTree()
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(scratch)) })
	return updateExported()
}

func breaches(topics []topic) []string {
	return slices.Concat(carriedDependencies(topics), strayScripts(topics), rewrites(topics))
}

func carriedDependencies(topics []topic) (found []string) {
	for _, t := range topics {
		for _, subject := range t.Needs {
			if needed := indexOf(topics, subject); needed >= 0 && topics[needed].Purpose == "carry" && t.Purpose != "carry" {
				found = append(found, fmt.Sprintf("%q is offered upstream, but depends on %q, which is carried", t.Subject, subject))
			}
		}
	}
	return found
}

// strayScripts finds what would keep an operator's patch from applying to stock alone, or from being deleted.
func strayScripts(topics []topic) (found []string) {
	owners := map[string]string{} // by API group
	for _, t := range topics {
		if t.operator != "" && t.Needs != nil {
			applyAlone(t) // `tree alone` would apply it with its dependencies.
		}
		for _, c := range tree.changes("--no-renames", t.commit+"~", t.commit) {
			rest, isScript := strings.CutPrefix(c.file(), scriptsDir+"/")
			group, _, _ := strings.Cut(rest, "/")
			switch {
			case t.operator == "" && isScript && path.Base(rest) == "health.lua":
				found = append(found, fmt.Sprintf("%q changes %s, but has no Operator trailer", t.Subject, c.file()))
			case t.operator != "" && !isScript && c.from != "":
				found = append(found, fmt.Sprintf("%s changes %s, but outside %s it may only add files", t.place(), c.file(), scriptsDir))
			case t.operator != "" && isScript:
				if other := cmp.Or(owners[group], t.place()); other != t.place() {
					found = append(found, fmt.Sprintf("%s and %s both change %s/%s", other, t.place(), scriptsDir, group))
				}
				owners[group] = t.place()
			}
		}
	}
	return found
}

// removedLines matches the start and length of a hunk that removes any.
var removedLines = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,([1-9]\d*))? `)

// rewrites blames the lines that each topic removes or changes.
func rewrites(topics []topic) (found []string) {
	changed := map[string]bool{}
	for _, t := range topics {
		for _, c := range tree.changes(t.commit+"~", t.commit) {
			changedBefore := changed[c.from]
			changed[c.file()] = true
			if !changedBefore {
				continue
			}
			diff := tree.run(append([]string{"diff", "-M", "-U0", t.commit + "~", t.commit, "--"}, c.pathspecs()...)...)
			for _, hunk := range removedLines.FindAllStringSubmatch(diff, -1) {
				blame := "\n" + tree.run("blame", "--porcelain", "-L", hunk[1]+",+"+cmp.Or(hunk[2], "1"), t.commit+"~", "--", c.from)
				for _, other := range topics {
					if strings.Contains(blame, "\n"+other.commit) {
						found = append(found, fmt.Sprintf("%q rewrites lines that %q added, at %s:%s", t.Subject, other.Subject, c.from, hunk[1]))
					}
				}
			}
		}
	}
	return found
}
