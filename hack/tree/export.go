package main

import (
	"fmt"
	"log"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// export writes the edits made in the tree to this repository.
func export() {
	// Only the topics as they now are need putting in order, and not those of a tree that is out of date.
	if tree.resolve(syncedRef) == "" || isAt(syncedRef) {
		update()
	}
	checkSettled()
	foldEdits()
	sortTopics()
	writeTopics()
	update()
}

// foldEdits leaves one commit for each topic. An uncommitted edit goes to the last topic that touches its file, or else
// the nearest directory above it, so it cannot conflict with a later one.
func foldEdits() {
	topics := base("HEAD") + ".." + tree.resolve("HEAD")
	tree.run("add", "--all")
	for _, c := range tree.changes("--cached") {
		lastTouching := []string{"log", "-1", "--format=%H %s", topics}
		last := tree.run(slices.Concat(lastTouching, []string{"--"}, c.pathspecs())...)
		for dir := c.file(); last == "" && dir != "."; {
			if dir = path.Dir(dir); dir == scriptsDir {
				fatalf("no topic has the operator of %s: commit it in %s, with an Operator trailer", c.file(), treeDir)
			}
			last = tree.run(append(lastTouching, "--invert-grep", "--grep=^fixup! ", "--", ":(literal)"+dir)...)
		}
		commit, subject, _ := strings.Cut(last, " ")
		log.Printf("%s goes into %q", c.file(), subject)
		tree.run(append([]string{"commit", "--quiet", "-m", "fixup! " + commit, "--"}, c.pathspecs()...)...)
	}
	if _, err := tree.try("rebase", "--quiet", "--interactive", "--autosquash", base("HEAD")); err != nil {
		tree.run("rebase", "--abort")
		fatalf("cannot fold the fixups; run `git -C %s rebase -i --autosquash %s` and then `make patches`: %v", treeDir, pinned, err)
	}
}

// sortTopics moves each topic to where its trailers put it.
func sortTopics() {
	topics := readTopics("HEAD")
	slices.SortStableFunc(topics, func(a, b topic) int { return comparePlaces(a.place(), b.place()) })
	if _, err := picking(topics).try("rebase", "--quiet", "--interactive", base("HEAD")); err != nil {
		stuck := parseMessage(tree.run("show", "--no-patch", "--format=%B", "REBASE_HEAD"))
		tree.run("rebase", "--abort")
		fatalf("%q cannot be sorted into %s, since it builds on a topic that would then follow it: change its trailers, or move it with `git -C %s rebase -i %s`", stuck.Subject, stuck.place(), treeDir, pinned)
	}
}

// picking makes an interactive rebase take these topics, in this order.
func picking(topics []topic) git {
	todo := []string{"noop"}
	for _, t := range topics {
		todo = append(todo, "pick "+t.commit)
	}
	writeFiles(scratch, map[string]string{"todo": strings.Join(todo, "\n")})
	return tree.with(`GIT_SEQUENCE_EDITOR=cp "$TODO"`, "TODO="+filepath.Join(scratch, "todo"))
}

// writeTopics merges what the tree has changed since syncedRef into this repository. It writes nothing if that conflicts.
func writeTopics() {
	here, merging := snapshot(), tree.in(tempDir())
	current := here.run("write-tree")
	merging.run("read-tree", "--reset", "-u", current)
	// Patches written by hand get the name and form that render gives them.
	assembled := assemble()
	before := render(assembled)
	merging.run("restore", "--staged", "--worktree", "--source="+before, "patches/*.patch")
	if assembled != tree.resolve(syncedRef) {
		before = render(syncedRef)
	}
	merging.run("read-tree", "-m", "-u", "--aggressive", before, merging.run("write-tree"), render("HEAD"))
	if _, err := merging.try("merge-index", "-o", "git-merge-one-file", "-a"); err != nil {
		fatalf("these were changed both here and in the tree, so nothing was written: undo one change, or move %s aside and cherry-pick from it into a new tree\n%s",
			treeDir, merging.run("diff", "--name-only", "--diff-filter=U"))
	}
	merged := merging.run("write-tree")
	here.run("read-tree", "-m", "-u", current, merged)
	tree.run("update-ref", syncedRef, "HEAD")
	fmt.Print(must(tree.try("diff", "--name-status", current, merged)))
}
