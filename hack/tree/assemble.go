package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The lines of a patch file, between its message and its diff, that name whole files.
const (
	copyField   = "Copy: "
	removeField = "Remove: "
)

// assemble commits every topic on top of upstream and returns the last commit. It touches neither the tree's files nor
// its HEAD, so a failure loses nothing, and the same input always gives the same commit.
func (w workspace) assemble() (string, error) {
	head, err := w.importUpstream()
	if err != nil {
		return "", err
	}
	patches, err := w.patches()
	if err != nil {
		return "", err
	}
	a := assembly{workspace: w, owners: map[string]string{}}
	a.git = w.git.with("GIT_INDEX_FILE=" + filepath.Join(w.scratch, "topics"))
	a.git.run("read-tree", head)
	topics := make([]topic, len(patches))
	for i, patch := range patches {
		if topics[i], err = w.readTopic(patch); err != nil {
			return "", fmt.Errorf("%s cannot be read: %w", patch, err)
		}
	}
	for i, t := range topics {
		if head, err = a.commit(t, topics[i+1:], head); err != nil {
			return "", fmt.Errorf("%s does not apply to Argo CD %s: %w", t.patch, w.upstream.version, err)
		}
	}
	for _, file := range w.mirroredFiles() {
		if a.owners[file] == "" {
			log.Printf("warning: %s is in no topic; add %q to a patch", file, copyField+file)
		}
	}
	return head, nil
}

// patches lists the topics in order.
func (w workspace) patches() ([]string, error) {
	return fs.Glob(os.DirFS(w.root), "patches/*.patch")
}

type topic struct {
	patch string
	mail
}

func (w workspace) readTopic(patch string) (topic, error) {
	text, err := os.ReadFile(filepath.Join(w.root, patch))
	if err != nil {
		return topic{}, err
	}
	m, err := w.parseMail(string(text))
	return topic{patch: patch, mail: m}, err
}

type assembly struct {
	workspace
	owners map[string]string // the patch that copies each file
}

func (a assembly) commit(t topic, later []topic, parent string) (string, error) {
	fileList, _, hasDiff := strings.Cut("\n"+t.rest, "\ndiff --git ")
	if hasDiff {
		a.git.input(t.rest).run("apply", "--cached", "--whitespace=nowarn")
	}
	for line := range strings.Lines(fileList) {
		line = strings.TrimSpace(line)
		if file, ok := strings.CutPrefix(line, removeField); ok {
			a.git.run("rm", "--quiet", "--cached", "--force", "--", ":(literal)"+file)
		} else if file, ok := strings.CutPrefix(line, copyField); ok {
			if err := a.copy(file, t.patch); err != nil {
				return "", err
			}
			if err := a.undoLaterChanges(file, later); err != nil {
				return "", err
			}
		}
	}

	author := a.git.with("GIT_AUTHOR_NAME="+t.author, "GIT_AUTHOR_EMAIL="+t.email, "GIT_AUTHOR_DATE="+t.date, "GIT_COMMITTER_DATE="+t.date)
	commit := author.input(t.message).run("commit-tree", "-p", parent, a.git.run("write-tree"))
	return commit, *a.git.err
}

func (a assembly) copy(file, patch string) error {
	if !isMirrored(file) {
		return fmt.Errorf("%s is outside %s", file, strings.Join(mirroredDirs, ", "))
	}
	if owner := a.owners[file]; owner != "" {
		return fmt.Errorf("%s is already copied by %s", file, owner)
	}
	a.owners[file] = patch
	content, err := os.ReadFile(filepath.Join(a.root, file))
	if err != nil {
		return err
	}
	rewritten, err := rewriteImports(file, string(content), importsToUpstream)
	if err != nil {
		return err
	}
	a.git.run("update-index", "--add", "--cacheinfo", "100644", a.git.input(rewritten).run("hash-object", "-w", "--stdin"), file)
	return nil
}

// undoLaterChanges takes a copied file back to how its topic adds it. The repository holds it as the last topic leaves it.
func (a assembly) undoLaterChanges(file string, later []topic) error {
	for _, t := range slices.Backward(later) {
		if *a.git.err != nil || !strings.Contains(t.rest, "\n+++ b/"+file+"\n") {
			continue
		}
		a.git.input(t.rest).run("apply", "--cached", "--whitespace=nowarn", "--reverse", "--include="+file)
		if err := *a.git.err; err != nil {
			return fmt.Errorf("%s was edited beside lines that %s changes: undo that edit here, and make it in %s: %w", file, t.patch, treeDir, err)
		}
	}
	return nil
}
