package main

import (
	"fmt"
	"slices"
	"strings"
)

// render is the inverse of assemble: it returns the hash of the patches and copied files that would give head.
func render(head string) string {
	pristine, files := base(head), map[string]string{}
	owners := map[string]string{} // the subject of the topic that copies each file
	counts := map[string]int{}    // the topics so far in each place
	for _, t := range readTopics(head) {
		var wholeFiles, patched []string
		for _, c := range tree.changes(t.commit+"~", t.commit) {
			if owner := owners[c.from]; owner != "" {
				fatalf("%q changes %s, which %q copies whole: fold that change into it with `git commit --fixup`", t.Subject, c.from, owner)
			}
			if c.to != "" && !isOurs(pristine, c) {
				patched = append(patched, c.pathspecs()...)
				continue
			}
			// A diff that deletes a file would quote all of it.
			if c.from != "" && c.from != c.to {
				wholeFiles = append(wholeFiles, "Remove: "+c.from+"\n")
			}
			if c.to != "" {
				wholeFiles = append(wholeFiles, "Copy: "+c.to+"\n")
				owners[c.to] = t.Subject
			}
		}
		text := formatMail(t) + strings.Join(wholeFiles, "")
		if len(patched) > 0 {
			text += "\n" + t.diff(patched...)
		}

		file := t.place()
		counts[file]++
		if strings.HasSuffix(file, "/") {
			file += fmt.Sprintf("%04d-%s.patch", counts[file], t.slug)
		} else if counts[file] > 1 {
			fatalf("%q is a second topic for the operator %s: fold it into the first with `git rebase -i` in %s", t.Subject, t.operator, treeDir)
		}
		files[file] = text
	}
	imports := importsFromUpstream(owners)
	for file := range owners {
		files[file] = rewriteImports(file, must(tree.try("cat-file", "blob", head+":"+file)), imports)
	}
	return tree.in(tempDir()).store(files)
}

// formatMail returns a patch file up to its list of files. It refuses a message that would not be read back whole.
func formatMail(t topic) string {
	// The hash is zeroed so that a change to one topic does not rewrite the next.
	text := strings.Replace(must(tree.try("show", "--no-patch", "--pretty=email", t.commit)), t.commit, strings.Repeat("0", len(t.commit)), 1) + "---\n"
	if _, message, _ := tree.parseMail(text); !slices.Equal(strings.Fields(message), strings.Fields(t.message)) {
		fatalf("a patch cannot hold the message of %q: reword it, and indent any line that looks like ---, a diff or a mail header", t.Subject)
	}
	return text
}
