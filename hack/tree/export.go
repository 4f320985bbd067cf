package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"path"
)

// export writes the edits made in the tree to this repository.
func (w workspace) export() error {
	synced := w.git.resolve(syncedRef)
	if synced == "" {
		return errors.New("there is nothing to export: run `make tree` first")
	}
	if w.rebasing() {
		return errors.New("finish or abort the rebase in " + treeDir + " first")
	}
	if err := w.foldEdits(); err != nil {
		return err
	}
	assembled, err := w.assemble()
	if err != nil {
		return err
	}
	before, errBefore := w.render(synced)
	tree, errTree := w.render("HEAD")
	repository, errRepository := w.render(assembled)
	if err := cmp.Or(errBefore, errTree, errRepository); err != nil {
		return err
	}
	if err := w.merge(before, tree, repository); err != nil {
		return err
	}
	w.git.run("update-ref", syncedRef, "HEAD")
	return w.update()
}

// foldEdits leaves one commit for each topic. An uncommitted edit goes to the last topic that touches its file or its
// package, or else to the last topic, so it cannot conflict with a later one.
func (w workspace) foldEdits() error {
	base, head := w.git.run("rev-list", "--max-parents=0", "HEAD"), w.git.run("rev-parse", "HEAD")
	lastTouching := func(file string) string {
		return w.git.run("log", "-1", "--format=%H", base+".."+head, "--", ":(literal)"+file)
	}
	w.git.run("add", "--all")
	for _, file := range w.git.fields("diff", "--cached", "--name-only", "--no-renames", "-z") {
		topic := cmp.Or(lastTouching(file), lastTouching(path.Dir(file)), head)
		log.Printf("%s goes into %q", file, w.subject(topic))
		w.git.run("commit", "--quiet", "-m", "fixup! "+topic, "--", ":(literal)"+file)
	}
	if err := *w.git.err; err != nil {
		return err
	}
	w.git.run("rebase", "--quiet", "--interactive", "--autosquash", base)
	if err := *w.git.err; err != nil {
		openGit(w.git.dir).run("rebase", "--abort")
		return fmt.Errorf("cannot fold the fixups; run `git -C %s rebase -i --autosquash %s` and then `make patches`: %w", treeDir, w.upstream.version, err)
	}
	return nil
}
