package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const (
	treeDir = "build/argo-cd"
	// syncedRef is the last commit of the tree that this repository is known to hold. All beyond it is unexported.
	syncedRef = "refs/synced"
)

// workspace is this repository and the tree inside it.
type workspace struct {
	root     string
	git      git // of the tree
	upstream upstream
}

func newWorkspace(root string, pinned upstream) workspace {
	return workspace{root: root, git: openGit(filepath.Join(root, treeDir)), upstream: pinned}
}

// update brings the tree up to date with the repository, unless that would lose an edit.
func (w workspace) update() error {
	if err := w.createTree(); err != nil {
		return err
	}
	head, err := w.assemble()
	if err != nil {
		return err
	}
	synced, current := w.git.resolve(syncedRef), w.git.resolve("HEAD")
	edited := synced != "" && (w.rebasing() || current != synced && current != head || w.git.run("status", "--porcelain", "--untracked-files=all") != "")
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

func (w workspace) createTree() error {
	if exists(filepath.Join(w.git.dir, ".git")) {
		return nil
	}
	if entries, _ := os.ReadDir(w.git.dir); len(entries) > 0 {
		return errors.New(treeDir + " has files but is not a git repository: move it away")
	}
	if err := os.MkdirAll(w.git.dir, 0o755); err != nil {
		return err
	}
	w.git.run("init", "--quiet", "--initial-branch=topics")
	return *w.git.err
}

// rebasing reports whether HEAD may hold only some of the topics.
func (w workspace) rebasing() bool {
	return exists(filepath.Join(w.git.dir, ".git/rebase-merge")) || exists(filepath.Join(w.git.dir, ".git/rebase-apply"))
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// scratchDir is inside the tree's repository, because git moves index files into place by renaming them.
func (w workspace) scratchDir() (string, error) {
	return os.MkdirTemp(filepath.Join(w.git.dir, ".git"), "scratch")
}
