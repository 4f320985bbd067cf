package main

import (
	"fmt"
	"slices"
)

// printAlone prints, for each topic, a commit that has it on only its dependencies.
func printAlone() {
	topics := updateExported()
	for i := range topics {
		needed := []topic{topics[i]}
		for _, earlier := range slices.Backward(topics[:i]) {
			if slices.ContainsFunc(needed, func(t topic) bool { return slices.Contains(t.Needs, earlier.Subject) }) {
				needed = slices.Insert(needed, 0, earlier)
			}
		}
		fmt.Println(applyAlone(needed...))
	}
}

// applyAlone applies only these topics to pristine Argo CD, and returns the last commit.
func applyAlone(topics ...topic) string {
	head, index := base("HEAD"), tree.in(tempDir())
	index.run("read-tree", head)
	for _, t := range topics {
		index.meaning = fmt.Sprintf("%q does not apply with only its dependencies; add a Depends-on trailer for the topic whose lines it needs: ", t.Subject)
		index.input(t.diff()).run("apply", "--cached", "--whitespace=nowarn")
		head = tree.run("commit-tree", "-p", head, "-m", t.message, index.run("write-tree"))
	}
	return head
}
