package main

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// oldestRelease is the first that publishes engineModule.
const oldestRelease = "v3.6.0"

// rebase moves the topics and the pin to another release. The topics move first, by a git rebase in the tree, and
// nothing in the repository changes until they all have. After a conflict, the same command goes on.
func (w workspace) rebase(version string) error {
	if semver.Canonical(version) != version || semver.Major(version) != semver.Major(w.upstream.version) {
		return fmt.Errorf("name a whole release with the same major version as %s, as in `make rebase ARGOCD=%[1]s`; %q is not one", w.upstream.version, version)
	}
	if semver.Compare(version, oldestRelease) < 0 {
		return fmt.Errorf("the series supports Argo CD %s and later, so nothing was changed: %s does not publish gitops-engine as a module. "+
			"Topic 1 alone can be backported; see \"Older releases\" in docs/upstream.md", oldestRelease, version)
	}
	resuming := w.rebaseTarget() == version
	if !resuming {
		if err := w.updateExported(); err != nil {
			return err
		}
	}
	moved := w
	moved.upstream.version = version
	base, err := moved.importUpstream()
	if err != nil {
		return fmt.Errorf("cannot get Argo CD %s, so nothing was changed: %w", version, err)
	}
	pins, err := w.pinFiles(moved.upstream)
	if err != nil {
		return fmt.Errorf("cannot move go.mod to Argo CD %s, so nothing was changed: %w", version, err)
	}

	if resuming {
		err = w.resumeRebase(version)
	} else {
		err = w.replay(version, "--empty=drop", "--onto", base, w.base("HEAD"))
	}
	if err != nil {
		return err
	}
	dropped := w.droppedTopics()
	if err := w.writeTopics(); err != nil {
		return err
	}
	if err := w.dropDependencies(dropped); err != nil {
		return err
	}
	for _, file := range slices.Sorted(maps.Keys(pins)) {
		if err := w.write(file, new(pins[file])); err != nil {
			return err
		}
	}
	if err := moved.update(); err != nil {
		return err
	}
	log.Printf("the topics apply to Argo CD %s; nothing was built, so run `make test` before you commit", version)
	return nil
}

// rebaseTarget returns the release that an unfinished rebase is moving to, or "".
func (w workspace) rebaseTarget() string {
	if w.git.resolve(syncedRef) == "" || w.base("HEAD") == w.base(syncedRef) {
		return ""
	}
	return w.versionUnder("HEAD")
}

func (w workspace) resumeRebase(version string) error {
	if !exists(w.gitFile("rebase-merge")) {
		return nil // It was finished with git.
	}
	if err := w.conflict(version); err != nil {
		return err
	}
	// Left to git, the message would lose its lines that start with #.
	if w.git.resolve("REBASE_HEAD") != "" && len(w.git.changes("--cached")) > 0 {
		w.git.run("add", "--update")
		w.git.run("commit", "--quiet", "--reuse-message=REBASE_HEAD")
	}
	return w.replay(version, "--continue")
}

// replay runs git rebase, and explains a conflict.
func (w workspace) replay(version string, args ...string) error {
	g := openGit(w.git.dir)
	g.run(append([]string{"rebase"}, args...)...)
	if *g.err == nil {
		return *w.git.err
	}
	return cmp.Or(w.conflict(version), *g.err)
}

// conflict describes the files that are unmerged, or were added with their conflict markers. It is nil if there are none.
func (w workspace) conflict(version string) error {
	files := cmp.Or(w.git.run("diff", "--name-only", "--diff-filter=U"), w.git.run("diff", "--name-only", "-G^(<{7}|>{7}) ", "HEAD"))
	if files == "" {
		return nil
	}
	return fmt.Errorf(`the topic %q conflicts with Argo CD %s in:
  %s/%s
Nothing outside %[3]s has changed. Resolve each file there, and mark it with "git add" or "git rm".
  To go on:   make rebase ARGOCD=%[2]s
  To give up: make rebase-abort`, w.subject("REBASE_HEAD"), version, treeDir, strings.ReplaceAll(files, "\n", "\n  "+treeDir+"/"))
}

func (w workspace) droppedTopics() (subjects []string) {
	kept := strings.Split(w.git.run("log", "--format=%s", "HEAD"), "\n")
	for subject := range strings.SplitSeq(w.git.run("log", "--format=%s", "--min-parents=1", syncedRef), "\n") {
		if !slices.Contains(kept, subject) {
			log.Printf("dropping %q: nothing is left of it on this release", subject)
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

// dropDependencies removes the trailers that name those topics from the patches.
func (w workspace) dropDependencies(subjects []string) error {
	patches, err := w.patches()
	for _, patch := range patches {
		err = errors.Join(err, w.write(patch, new(trailer.ReplaceAllStringFunc(*w.read(patch), func(line string) string {
			if slices.Contains(subjects, trailerValue(line)) {
				return ""
			}
			return line
		}))))
	}
	return err
}

func (w workspace) abortRebase() error {
	if w.rebaseTarget() == "" {
		return errors.New("no move to another release is under way")
	}
	if exists(w.gitFile("rebase-merge")) {
		w.git.run("rebase", "--abort")
	}
	w.git.run("checkout", "--quiet", "--force", "-B", branch, syncedRef)
	return w.update()
}
