package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	treeDir = "build/argo-cd"
	branch  = "topics"
	// syncedRef is the last commit of the tree that this repository is known to hold. All beyond it is unexported.
	syncedRef = "refs/synced"
)

// workspace is this repository and the tree inside it.
type workspace struct {
	root     string
	git      git // of the tree
	upstream upstream
	// scratch is inside the tree's repository, because git moves index files into place by renaming them.
	scratch string
}

// inWorkspace runs one command, on a tree that is at least an empty git repository.
func inWorkspace(root string, pinned upstream, command func(workspace) error) (err error) {
	w := workspace{root: root, git: openGit(filepath.Join(root, treeDir)), upstream: pinned}
	if !exists(w.gitFile("")) {
		if err := w.createTree(); err != nil {
			return err
		}
	}
	if w.scratch, err = os.MkdirTemp(w.gitFile(""), "scratch"); err != nil {
		return err
	}
	defer os.RemoveAll(w.scratch)
	return command(w)
}

func (w workspace) createTree() error {
	if entries, _ := os.ReadDir(w.git.dir); len(entries) > 0 {
		return errors.New(treeDir + " has files but is not a git repository: move it away")
	}
	if err := os.MkdirAll(w.gitFile("info"), 0o755); err != nil {
		return err
	}
	w.git.run("init", "--quiet", "--initial-branch="+branch)
	return errors.Join(*w.git.err, os.WriteFile(w.gitFile("info/exclude"), []byte("*~\n*.orig\n*.rej\n"), 0o644))
}

// update brings the tree up to date with the repository, unless that would lose an edit.
func (w workspace) update() error {
	if err := w.checkSettled(); err != nil {
		return err
	}
	head, err := w.assemble()
	if err != nil {
		return err
	}
	_, o, err := w.outline(head)
	if err != nil {
		return err
	}
	for i, e := range o {
		if e.purpose == "" {
			log.Printf("warning: topic %d, %q, does not say what it is for; end its message with \"Upstream: \" and one of %s", i+1, e.subject, strings.Join(purposes, ", "))
		}
	}
	synced, current := w.git.resolve(syncedRef), w.git.resolve("HEAD")
	edited := synced != "" && (current != synced && current != head || w.hasUncommittedEdits())
	switch {
	case edited && head == synced:
		log.Printf("keeping the unexported edits in %s; `make patches` exports them", treeDir)
	case edited:
		return fmt.Errorf("%s is out of date but has unexported edits: run `make patches` to keep them, or delete it to drop them", treeDir)
	case head != synced:
		log.Printf("checking out the topics in %s", treeDir)
		w.git.run("reset", "--quiet", "--hard", head)
		w.git.run("update-ref", syncedRef, head)
	}
	return *w.git.err
}

// updateExported is update for commands that would leave an unexported edit out.
func (w workspace) updateExported() error {
	if err := w.update(); err != nil {
		return err
	}
	if w.git.resolve("HEAD") != w.git.resolve(syncedRef) || w.hasUncommittedEdits() {
		return fmt.Errorf("%s has unexported edits: run `make patches` first", treeDir)
	}
	return *w.git.err
}

func (w workspace) hasUncommittedEdits() bool {
	return w.git.run("status", "--porcelain", "--untracked-files=all") != ""
}

// base returns the commit of pristine Argo CD that lies under a commit.
func (w workspace) base(commit string) string {
	return w.git.run("rev-list", "--max-parents=0", commit)
}

// topics returns the commits between pristine Argo CD and head, in order.
func (w workspace) topics(head string) []string {
	return strings.Fields(w.git.run("rev-list", "--reverse", "--min-parents=1", head))
}

func (w workspace) versionUnder(commit string) string {
	return w.git.run("describe", "--tags", w.base(commit))
}

// checkSettled refuses a tree that may hold only some of the topics, or conflict markers.
func (w workspace) checkSettled() error {
	if target := w.rebaseTarget(); target != "" {
		return fmt.Errorf("the move to Argo CD %s is unfinished: go on with `make rebase ARGOCD=%[1]s`, or give up with `make rebase-abort`", target)
	}
	underWay := func(file string) bool { return exists(w.gitFile(file)) }
	if slices.ContainsFunc([]string{"rebase-merge", "rebase-apply", "MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD"}, underWay) || w.git.run("ls-files", "--unmerged") != "" {
		return fmt.Errorf("finish or abort the rebase or merge in %s first; `git -C %[1]s status` says how", treeDir)
	}
	if w.git.run("branch", "--show-current") != branch && *w.git.err == nil {
		return fmt.Errorf("%s is not on its branch: run `git -C %[1]s switch %s`", treeDir, branch)
	}
	return *w.git.err
}

func (w workspace) gitFile(name string) string {
	return filepath.Join(w.git.dir, ".git", name)
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}
