package main

import (
	"cmp"
	"log"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// oldestRelease is the first that publishes engineModule.
const oldestRelease = "v3.6.0"

func checkRelease(version string) {
	if semver.Canonical(version) != version || semver.Major(version) != semver.Major(pinned) {
		fatalf("name a whole release with the same major version as %s, as in ARGOCD=%[1]s; %q is not one", pinned, version)
	}
	if semver.Compare(version, oldestRelease) < 0 {
		fatalf("the series supports Argo CD %s and later, so nothing was changed: %s does not publish gitops-engine as a module. "+
			"Topic 1 alone can be backported; see \"Backporting topic 1\" in docs/upstream.md", oldestRelease, version)
	}
}

// rebase moves the topics and the pin to another release. The topics move first, by a git rebase in the tree, and
// nothing in the repository changes until they all have. After a conflict, the same command goes on.
func rebase(version string, leftOut ...topic) {
	checkRelease(version)
	resuming := rebaseTarget() == version
	if !resuming {
		updateExported()
	}
	pristine, pins := importUpstream(version), pinFiles(version)
	if !resuming {
		moving := slices.DeleteFunc(readTopics("HEAD"), func(t topic) bool { return indexOf(leftOut, t.Subject) >= 0 })
		replay(picking(moving), version, "--interactive", "--empty=drop", "--onto", pristine, base("HEAD"))
	} else if exists(gitFile("rebase-merge")) { // Otherwise it was finished with git.
		stopAtConflict(version)
		tree.run("add", "--update")
		replay(tree, version, "--continue")
	}

	kept := readTopics("HEAD")
	dropped := slices.DeleteFunc(readTopics(syncedRef), func(t topic) bool { return indexOf(slices.Concat(kept, leftOut), t.Subject) >= 0 })
	foldEdits()
	writeTopics()
	for _, t := range dropped {
		log.Printf("dropping %q: nothing is left of it on this release", t.Subject)
		forget(t.Subject)
	}
	writeFiles(".", pins)
	pinned = version
	update()
	log.Printf("the topics apply to Argo CD %s; nothing was built, so run `make test` before you commit", version)
}

// rebaseTarget returns the release that an unfinished rebase is moving to, or "".
func rebaseTarget() string {
	if tree.resolve(syncedRef) == "" || base("HEAD") == base(syncedRef) {
		return ""
	}
	return tree.run("describe", "--tags", base("HEAD"))
}

// replay runs git rebase, and explains a conflict.
func replay(g git, version string, args ...string) {
	// After a conflict, git would take the lines of a message that start with # for comments.
	if _, err := g.setting("core.commentChar=\x01").try(append([]string{"rebase"}, args...)...); err != nil {
		stopAtConflict(version)
		check(err)
	}
}

// stopAtConflict looks for files that are unmerged, or were added with their conflict markers.
func stopAtConflict(version string) {
	if files := cmp.Or(tree.run("diff", "--name-only", "--diff-filter=U"), tree.run("diff", "--name-only", "-G^(<{7}|>{7}) ", "HEAD")); files != "" {
		fatalf(`the topic %q conflicts with Argo CD %s in:
  %s/%s
Nothing outside %[3]s has changed. Resolve each file there, and mark it with "git add" or "git rm".
  To go on:   make rebase ARGOCD=%[2]s
  To give up: make rebase-abort`, tree.run("show", "--no-patch", "--format=%s", "REBASE_HEAD"), version, treeDir, strings.ReplaceAll(files, "\n", "\n  "+treeDir+"/"))
	}
}

// forget removes from the patches each trailer that names a topic.
func forget(subject string) {
	words := strings.Fields(regexp.QuoteMeta("Depends-on: " + subject))
	naming := regexp.MustCompile(`(?im)^` + strings.Join(words, `\s*`) + ` *\n`)
	for _, patch := range patchFiles() {
		writeFiles(".", map[string]string{patch: naming.ReplaceAllString(read(patch), "")})
	}
}

func abortRebase() {
	if rebaseTarget() == "" {
		fatalf("no move to another release is under way")
	}
	if exists(gitFile("rebase-merge")) {
		tree.run("rebase", "--abort")
	}
	tree.run("checkout", "--quiet", "--force", "-B", branch, syncedRef)
	update()
}
