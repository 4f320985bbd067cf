package main

import (
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// wholeFile matches the lines of a patch, between its message and its diff, that name whole files.
var wholeFile = regexp.MustCompile(`(?m)^(Copy|Remove): (.*\S)`)

// patchFiles lists the topics in order. One in a wrong directory comes first, and is refused.
func patchFiles() []string {
	files := slices.Concat(must(filepath.Glob("patches/*.patch")), must(filepath.Glob("patches/*/*.patch")))
	return slices.SortedFunc(slices.Values(files), comparePlaces)
}

// snapshot returns an index of this repository's files that decide what the tree holds, this command's among them.
func snapshot() git {
	here := tree.in(".").setting("core.fileMode=false")
	dirs := slices.DeleteFunc(append([]string{"patches", "hack/tree"}, mirroredDirs...), func(dir string) bool { return !exists(dir) })
	here.input(strings.Join(dirs, "\n")).run("add", "--force", "--pathspec-from-file=-")
	return here
}

// assemble commits every topic on top of upstream and returns the last commit. It touches neither the tree's files nor
// its HEAD, so a failure loses nothing. The same inputs always give the same commit, so it remembers the last.
func assemble() string {
	head, synced := importUpstream(pinned), tree.resolve(syncedRef)
	inputs := head + " " + snapshot().run("write-tree") + " "
	if last, _ := os.ReadFile(gitFile("assembled")); string(last) == inputs+synced {
		return synced
	}
	index := tree.in(tempDir())
	index.run("read-tree", head)
	owners := map[string]string{} // the patch that copies each file
	for _, patch := range patchFiles() {
		m := parseMail(read(patch))
		if m.date == "" || m.rest == "" {
			fatalf("%s cannot be read: it needs the From, Date, Subject and --- lines that `git format-patch` writes", patch)
		}
		if place := parseMessage(m.message).place(); !strings.HasPrefix(patch, place) {
			fatalf("by its trailers, %s belongs in %s: move it there, or change them", patch, place)
		}
		copies, err := apply(index, patch, m.rest, owners)
		if err != nil {
			fatalf("%s does not apply to Argo CD %s: %v", patch, pinned, err)
		}
		head = tree.as(m.author, m.email).at(m.date).input(m.message).run("commit-tree", "-p", head, index.store(copies))
	}
	writeFiles(gitFile(""), map[string]string{"assembled": inputs + head})
	return head
}

// apply makes a patch's edits and removals in the index, and returns the files that it copies.
func apply(index git, patch, text string, owners map[string]string) (map[string]string, error) {
	fileList, _, hasDiff := strings.Cut("\n"+text, "\ndiff --git ")
	for file, owner := range owners {
		if strings.Contains(text, "\ndiff --git a/"+file+" ") {
			return nil, fmt.Errorf("it changes %s, which %s copies whole: edit that file itself", file, owner)
		}
	}
	if hasDiff {
		if _, err := index.input(text).try("apply", "--cached", "--whitespace=nowarn"); err != nil {
			return nil, err
		}
	}
	copies := map[string]string{}
	for _, match := range wholeFile.FindAllStringSubmatch(fileList, -1) {
		switch field, file := match[1], match[2]; {
		case owners[file] != "":
			return nil, fmt.Errorf("%s is already copied by %s", file, owners[file])
		case field == "Remove":
			if _, err := index.try("rm", "--quiet", "--cached", "--force", "--", ":(literal)"+file); err != nil {
				return nil, err
			}
		case !isMirrored(file) || !exists(file):
			return nil, fmt.Errorf("%s is not a file in %s", file, strings.Join(mirroredDirs, ", "))
		default:
			owners[file], copies[file] = patch, rewriteImports(file, read(file), importsToUpstream)
		}
	}
	return copies, nil
}

// warnOfLooseEnds reports what does not stop a build, such as the leftovers of a patch that was deleted.
func warnOfLooseEnds(head string) {
	copied := map[string]bool{}
	for _, patch := range patchFiles() {
		for _, match := range wholeFile.FindAllStringSubmatch(read(patch), -1) {
			copied[match[2]] = true
		}
	}
	for file := range strings.SplitSeq(snapshot().run("ls-files", "-z"), "\x00") {
		// Editors and file managers drop files of their own.
		if isMirrored(file) && !copied[file] && !strings.HasPrefix(path.Base(file), ".") && !strings.HasSuffix(file, "~") {
			log.Printf("warning: %s is in no topic; add \"Copy: %[1]s\" to a patch, or delete it", file)
		}
	}
	for _, t := range readTopics(head) {
		if t.Purpose == "" {
			log.Printf("warning: %q does not say what it is for; end its message with \"Upstream: \" and one of %s", t.Subject, strings.Join(purposes, ", "))
		}
	}
}
