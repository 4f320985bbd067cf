package main

import (
	"log"
	"os"
	"path/filepath"
	"slices"
)

const (
	treeDir = "build/argo-cd"
	branch  = "topics"
	// syncedRef is the last commit of the tree that this repository is known to hold. All beyond it is unexported.
	syncedRef = "refs/synced"
)

// These are set once, by openTree.
var (
	tree    git
	pinned  string // the release of Argo CD that go.mod requires
	scratch string // a directory that lasts for one run
)

func gitFile(name string) string {
	return filepath.Join(tree.dir, ".git", name)
}

// openTree leaves a tree that is at least an empty git repository.
func openTree() {
	tree, pinned = openGit(treeDir), moduleVersion(argoModule)
	if !exists(gitFile("")) {
		if entries, _ := os.ReadDir(treeDir); len(entries) > 0 {
			fatalf("%s has files but is not a git repository: move it away", treeDir)
		}
		// The user's own git works here too, and must not change line ends: that would count as an edit.
		writeFiles(gitFile("info"), map[string]string{"exclude": "*~\n*.orig\n*.rej\n", "attributes": "* -text\n"})
		tree.run("init", "--quiet", "--initial-branch="+branch)
	}
	scratch = must(os.MkdirTemp(gitFile(""), "scratch"))
}

// update brings the tree up to date with the repository, unless that would lose an edit.
func update() {
	checkSettled()
	head, synced := assemble(), tree.resolve(syncedRef)
	edited := synced != "" && !isAt(synced) && !isAt(head)
	switch {
	case edited && head == synced:
		log.Printf("keeping the unexported edits in %s; `make patches` exports them", treeDir)
	case edited:
		fatalf("%s is out of date but has unexported edits: run `make patches` to keep them, or delete it to drop them", treeDir)
	case head != synced:
		log.Printf("checking out the topics in %s", treeDir)
		tree.run("reset", "--quiet", "--hard", head)
		tree.run("update-ref", syncedRef, head)
	}
}

// updateExported is update for commands that would leave an unexported edit out. It returns the topics.
func updateExported() []topic {
	update()
	if !isAt(syncedRef) {
		fatalf("%s has unexported edits: run `make patches` first", treeDir)
	}
	return readTopics("HEAD")
}

// isAt reports whether the tree has a commit checked out, with no edit on top.
func isAt(commit string) bool {
	return tree.resolve("HEAD") == tree.resolve(commit) && tree.run("status", "--porcelain", "--untracked-files=all") == ""
}

// base returns the commit of pristine Argo CD that lies under a commit.
func base(commit string) string {
	return tree.run("rev-list", "--max-parents=0", commit)
}

// checkSettled refuses a tree that may hold only some of the topics, or conflict markers.
func checkSettled() {
	if target := rebaseTarget(); target != "" {
		fatalf("the move to Argo CD %s is unfinished: go on with `make rebase ARGOCD=%[1]s`, or give up with `make rebase-abort`", target)
	}
	underWay := func(file string) bool { return exists(gitFile(file)) }
	if slices.ContainsFunc([]string{"rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"}, underWay) || tree.run("ls-files", "--unmerged") != "" {
		fatalf("finish or abort the rebase or merge in %s first; `git -C %[1]s status` says how", treeDir)
	}
	if tree.run("branch", "--show-current") != branch {
		fatalf("%s is not on its branch: run `git -C %[1]s switch %s`", treeDir, branch)
	}
}
