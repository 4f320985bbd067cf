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
	if w.git.resolve(syncedRef) == "" {
		return errors.New("there is nothing to export: run `make tree` first")
	}
	if err := w.checkSettled(); err != nil {
		return err
	}
	if err := w.writeTopics(); err != nil {
		return err
	}
	return w.update()
}

func (w workspace) writeTopics() error {
	if err := w.foldEdits(); err != nil {
		return err
	}
	assembled, err := w.assemble()
	if err != nil {
		return err
	}
	before, errBefore := w.render(syncedRef)
	tree, errTree := w.render("HEAD")
	repository, errRepository := w.render(assembled)
	if err := cmp.Or(errBefore, errTree, errRepository); err != nil {
		return err
	}
	if err := w.merge(before, tree, repository); err != nil {
		return err
	}
	w.git.run("update-ref", syncedRef, "HEAD")
	return *w.git.err
}

// foldEdits leaves one commit for each topic. An uncommitted edit goes to the last topic that touches its file or its
// directory, or else to the last topic, so it cannot conflict with a later one.
func (w workspace) foldEdits() error {
	base, head := w.base("HEAD"), w.git.run("rev-parse", "HEAD")
	lastTouching := func(pathspecs ...string) string {
		return w.git.run(append([]string{"log", "-1", "--format=%H", base + ".." + head, "--"}, pathspecs...)...)
	}
	w.git.run("add", "--all")
	for _, c := range w.git.changes("--cached") {
		file := cmp.Or(c.to, c.from)
		topic := cmp.Or(lastTouching(c.pathspecs()...), lastTouching(":(literal)"+path.Dir(file)), head)
		log.Printf("%s goes into %q", file, w.subject(topic))
		w.git.run(append([]string{"commit", "--quiet", "-m", "fixup! " + topic, "--"}, c.pathspecs()...)...)
	}
	if err := *w.git.err; err != nil {
		return err
	}
	w.git.run("rebase", "--quiet", "--interactive", "--autosquash", base)
	if err := *w.git.err; err != nil {
		openGit(w.git.dir).run("rebase", "--abort")
		return fmt.Errorf("cannot fold the fixups; run `git -C %s rebase -i --autosquash %s` and then `make patches`: %w", treeDir, w.versionUnder("HEAD"), err)
	}
	return nil
}
