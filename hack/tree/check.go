package main

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// checkSeries reports every breach of the rules in docs/patches.md.
func checkSeries() {
	topics := updateExported()
	problems := slices.Concat(checkDependencies(topics), checkScripts(topics), checkRewrites(topics))
	for i, t := range topics {
		_, err := applyAlone(withDependencies(topics, i))
		if err == nil && t.operator != "" && t.Needs != nil {
			_, err = applyAlone([]topic{t})
		}
		problems = append(problems, err)
	}
	check(errors.Join(problems...))
}

func checkDependencies(topics []topic) (problems []error) {
	for i, t := range topics {
		for _, subject := range t.Needs {
			if needed := indexOf(topics, subject); needed >= 0 && topics[needed].Purpose == "carry" && t.Purpose != "carry" {
				problems = append(problems, fmt.Errorf("%q is offered upstream, but depends on %q, which is carried", t.Subject, subject))
			} else if needed < 0 || needed >= i {
				problems = append(problems, fmt.Errorf("%q has \"Depends-on: %s\", but no earlier topic has that subject", t.Subject, subject))
			}
		}
	}
	return problems
}

// checkScripts makes sure that deleting an operator's patch drops all of its scripts, and nothing else.
func checkScripts(topics []topic) (problems []error) {
	operators := map[string]string{} // by API group
	for _, t := range topics {
		for _, c := range tree.changes("--no-renames", t.commit+"~", t.commit) {
			rest, isScript := strings.CutPrefix(c.file(), scriptsDir+"/")
			group, _, _ := strings.Cut(rest, "/")
			switch {
			case t.operator == "" && isScript && path.Base(rest) == "health.lua":
				problems = append(problems, fmt.Errorf("%q changes %s, but has no Operator trailer", t.Subject, c.file()))
			case t.operator != "" && !isScript && c.from != "":
				problems = append(problems, fmt.Errorf("%s changes %s, but outside %s it may only add files", t.place(), c.file(), scriptsDir))
			case t.operator != "" && isScript:
				if other := cmp.Or(operators[group], t.place()); other != t.place() {
					problems = append(problems, fmt.Errorf("%s and %s both change %s/%s", other, t.place(), scriptsDir, group))
				}
				operators[group] = t.place()
			}
		}
	}
	return problems
}

// removedLines matches the start and length of a hunk that removes any.
var removedLines = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,([1-9]\d*))? `)

// checkRewrites blames the lines that each topic removes or changes.
func checkRewrites(topics []topic) (problems []error) {
	changedBefore := map[string]bool{}
	for _, t := range topics {
		for _, c := range t.changes() {
			if !changedBefore[c.from] {
				changedBefore[c.file()] = true
				continue
			}
			changedBefore[c.file()] = true
			for _, hunk := range removedLines.FindAllStringSubmatch(tree.run(append([]string{"diff", "-M", "-U0", t.commit + "~", t.commit, "--"}, c.pathspecs()...)...), -1) {
				blame := tree.run("blame", "--porcelain", "-L", hunk[1]+",+"+cmp.Or(hunk[2], "1"), t.commit+"~", "--", c.from)
				for _, other := range topics {
					if strings.Contains("\n"+blame, "\n"+other.commit) {
						problems = append(problems, fmt.Errorf("%q rewrites lines that %q added, at %s:%s", t.Subject, other.Subject, c.from, hunk[1]))
					}
				}
			}
		}
	}
	return problems
}

// withDependencies returns all that a topic needs, directly or not, in order, and then the topic.
func withDependencies(topics []topic, i int) []topic {
	all := []topic{topics[i]}
	for _, earlier := range slices.Backward(topics[:i]) {
		if slices.ContainsFunc(all, func(t topic) bool { return slices.Contains(t.Needs, earlier.Subject) }) {
			all = slices.Insert(all, 0, earlier)
		}
	}
	return all
}

// applyAlone applies only these topics to pristine Argo CD, and returns the last commit.
func applyAlone(topics []topic) (string, error) {
	head, index := base("HEAD"), tree.in(tempDir())
	index.run("read-tree", head)
	for _, t := range topics {
		if _, err := index.input(t.diff()).try("apply", "--cached", "--whitespace=nowarn"); err != nil {
			return "", fmt.Errorf("%q does not apply with only its dependencies: add a Depends-on trailer for the topic whose lines it needs: %w", topics[len(topics)-1].Subject, err)
		}
		head = tree.run("commit-tree", "-p", head, "-m", tree.run("show", "--no-patch", "--format=%B", t.commit), index.run("write-tree"))
	}
	return head, nil
}

// printAlone prints, for each topic, a commit that has it on only its dependencies.
func printAlone() {
	topics := updateExported()
	for i := range topics {
		fmt.Println(must(applyAlone(withDependencies(topics, i))))
	}
}
