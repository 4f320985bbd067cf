package main

import (
	"fmt"
	"strings"
)

// render is the inverse of assemble: it returns the patches and the copied files, by path, that would give head.
func render(head string) (patches, copies map[string]string) {
	patches, copies = map[string]string{}, map[string]string{}
	pristine := base(head)
	owners := map[string]string{} // the subject of the topic that copies each file
	counts := map[string]int{}    // the topics so far in each place
	for _, t := range readTopics(head) {
		text := formatMail(t)
		var patched []string
		for _, c := range t.changes() {
			if owner := owners[c.from]; owner != "" {
				fatalf("%q changes %s, which %q copies whole: fold that change into it with `git commit --fixup`", t.Subject, c.from, owner)
			}
			if c.to != "" && !isOurs(pristine, c) {
				patched = append(patched, c.pathspecs()...)
				continue
			}
			// A diff that deletes a file would quote all of it.
			if c.from != "" && c.from != c.to {
				text += "Remove: " + c.from + "\n"
			}
			if c.to != "" {
				text += "Copy: " + c.to + "\n"
				owners[c.to], copies[c.to] = t.Subject, must(tree.try("cat-file", "blob", t.commit+":"+c.to))
			}
		}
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
		patches[file] = text
	}
	imports := importsFromUpstream(copies)
	for file, content := range copies {
		copies[file] = rewriteImports(file, content, imports)
	}
	return patches, copies
}
