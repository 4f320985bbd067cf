package main

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// render is the inverse of assemble: it returns the files of this repository, by path, that would give head.
func (w workspace) render(head string) (map[string]string, error) {
	commits := strings.Fields(w.git.run("rev-list", "--reverse", head))
	files := map[string]string{}
	owners := map[string]string{} // the commit that adds each of our files
	for i := 1; i < len(commits); i++ {
		commit := commits[i]
		var fileList, patched []string
		for _, c := range w.git.changes(commits[i-1], commit) {
			owner := owners[c.from]
			if owner != "" && c.to != c.from {
				return nil, fmt.Errorf("a later topic removes %s: fold that change into %q with `git commit --fixup`", c.from, w.subject(owner))
			}
			if owner != "" || c.to != "" && !w.isOurs(commits[0], c) {
				patched = append(patched, c.pathspecs()...)
				continue
			}
			// A diff that deletes a file would quote all of it.
			if c.from != "" && c.from != c.to {
				fileList = append(fileList, removeField+c.from+"\n")
			}
			if c.to != "" {
				owners[c.to] = commit
				fileList = append(fileList, copyField+c.to+"\n")
			}
		}

		text, err := w.formatMail(commit)
		if err != nil {
			return nil, err
		}
		text += strings.Join(fileList, "")
		if len(patched) > 0 {
			text += "\n" + w.git.raw(append([]string{"diff-tree", "-p", "-M", "--binary", "--full-index", commits[i-1], commit, "--"}, patched...)...)
		}
		files["patches/"+w.topicName(i, commit)+".patch"] = text
	}

	imports := importsFromUpstream(slices.Collect(maps.Keys(owners)))
	for file := range owners {
		content, err := rewriteImports(file, w.git.raw("cat-file", "blob", head+":"+file), imports)
		if err != nil {
			return nil, err
		}
		files[file] = content
	}
	return files, *w.git.err
}

// isOurs reports whether a changed file is kept whole in this repository: because it is here already, or because it is
// new and in a directory that upstream lacks. A new file in one of upstream's packages would not compile here.
func (w workspace) isOurs(base string, c change) bool {
	return isMirrored(c.to) && (exists(filepath.Join(w.root, c.to)) || c.from == "" && w.git.resolve(base+":"+path.Dir(c.to)) == "")
}

func (w workspace) subject(commit string) string {
	return w.git.run("show", "--no-patch", "--format=%s", commit)
}

// topicName is the name of a topic's files, without an extension.
func (w workspace) topicName(number int, commit string) string {
	return fmt.Sprintf("%04d-%s", number, w.git.run("show", "--no-patch", "--format=%f", commit))
}
