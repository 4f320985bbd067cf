package main

import (
	"log"
	"os"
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
// its HEAD, so a failure loses nothing. The same inputs always give the same commit, so it remembers the last,
// unless there is a warning to repeat.
func assemble() string {
	head, synced, here := importUpstream(pinned), tree.resolve(syncedRef), snapshot()
	inputs := head + " " + here.run("write-tree") + " "
	if last, _ := os.ReadFile(gitFile("assembled")); string(last) == inputs+synced {
		return synced
	}
	index := tree.in(tempDir())
	index.run("read-tree", head)
	owners := map[string]string{} // the patch that copies each file
	remember := true
	for _, patch := range patchFiles() {
		index.meaning = patch + " does not apply to Argo CD " + pinned + ": "
		header, message, rest := index.parseMail(read(patch))
		switch t := parseMessage(message); {
		case header["Subject"] == "" || header["Date"] == "" || rest == "":
			fatalf("%s cannot be read: it needs the From, Date, Subject and --- lines that `git format-patch` writes", patch)
		case !strings.HasPrefix(patch, t.place()):
			fatalf("by its trailers, %s belongs in %s: move it there, or change them", patch, t.place())
		case t.Purpose == "":
			log.Printf("warning: %s does not say what it is for; end its message with \"Upstream: \" and one of %s", patch, strings.Join(purposes, ", "))
			remember = false
		}
		head = index.as(header["Author"], header["Email"]).at(header["Date"]).input(message).run("commit-tree", "-p", head, apply(index, patch, rest, owners))
	}
	for file := range strings.SplitSeq(here.run("ls-files", "-z", ":!*~", ":!*/.*"), "\x00") {
		if isMirrored(file) && owners[file] == "" {
			log.Printf("warning: %s is in no topic; add \"Copy: %[1]s\" to a patch, or delete it", file)
			remember = false
		}
	}
	if remember {
		writeFiles(gitFile(""), map[string]string{"assembled": inputs + head})
	}
	return head
}

// apply makes a patch's changes in the index, and returns the hash of the result.
func apply(index git, patch, text string, owners map[string]string) string {
	for file, owner := range owners {
		if strings.Contains(text, "\ndiff --git a/"+file+" ") {
			fatalf("%s changes %s, which %s copies whole: edit that file itself", patch, file, owner)
		}
	}
	fileList, _, hasDiff := strings.Cut("\n"+text, "\ndiff --git ")
	if hasDiff {
		index.input(text).run("apply", "--cached", "--whitespace=nowarn")
	}
	copies := map[string]string{}
	for _, match := range wholeFile.FindAllStringSubmatch(fileList, -1) {
		switch field, file := match[1], match[2]; {
		case owners[file] != "":
			fatalf("%s names %s, which is already copied by %s", patch, file, owners[file])
		case field == "Remove":
			index.run("rm", "--quiet", "--cached", "--force", "--", ":(literal)"+file)
		case !isMirrored(file) || !exists(file):
			fatalf("%s copies %s, which is not a file in %s", patch, file, strings.Join(mirroredDirs, ", "))
		default:
			owners[file], copies[file] = patch, rewriteImports(file, read(file), importsToUpstream)
		}
	}
	return index.store(copies)
}

// parseMail reads a patch as `git am` does. The rest is the list of files and the diff.
func (g git) parseMail(text string) (header map[string]string, message, rest string) {
	bodyFile, restFile := filepath.Join(scratch, "body"), filepath.Join(scratch, "rest")
	header = map[string]string{}
	for line := range strings.Lines(g.input(text).run("mailinfo", "-b", bodyFile, restFile)) {
		name, value, _ := strings.Cut(line, ":")
		header[name] = strings.TrimSpace(value)
	}
	return header, strings.TrimSpace(header["Subject"]+"\n\n"+read(bodyFile)) + "\n", read(restFile)
}
