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
		for changes := w.git.fields("diff-tree", "-r", "-z", "-M", "--name-status", commits[i-1], commit); len(changes) > 0; changes = changes[2:] {
			switch status, file := changes[0][0], changes[1]; {
			case owners[file] != "":
				return nil, fmt.Errorf("two topics change %s: fold the later change into %q with `git commit --fixup`", file, w.subject(owners[file]))
			case status == 'R':
				changes = changes[1:]
				patched = append(patched, ":(literal)"+file, ":(literal)"+changes[1])
			case status == 'D':
				// A diff would quote the whole file.
				fileList = append(fileList, removeField+file+"\n")
			case w.isOurs(commits[0], file):
				owners[file] = commit
				fileList = append(fileList, copyField+file+"\n")
			default:
				patched = append(patched, ":(literal)"+file)
			}
		}

		mail := strings.Replace(w.git.run("show", "--no-patch", "--pretty=email", commit), commit, strings.Repeat("0", len(commit)), 1)
		if !strings.Contains(mail, "\n\n") {
			mail += "\n"
		}
		mail += "\n---\n" + strings.Join(fileList, "")
		if len(patched) > 0 {
			mail += "\n" + w.git.raw(append([]string{"diff-tree", "-p", "-M", "--binary", "--full-index", commits[i-1], commit, "--"}, patched...)...)
		}
		files[fmt.Sprintf("patches/%04d-%s.patch", i, w.git.run("show", "--no-patch", "--format=%f", commit))] = mail
	}

	imports := importsFromUpstream(slices.Collect(maps.Keys(owners)))
	for file, commit := range owners {
		content, err := rewriteImports(file, w.git.raw("cat-file", "blob", commit+":"+file), imports)
		if err != nil {
			return nil, err
		}
		files[file] = content
	}
	return files, *w.git.err
}

// isOurs reports whether a file is kept whole in this repository. A new file in one of upstream's packages is not,
// since it would not compile here.
func (w workspace) isOurs(base, file string) bool {
	return isMirrored(file) && (exists(filepath.Join(w.root, file)) || w.git.resolve(base+":"+path.Dir(file)) == "")
}

func (w workspace) subject(commit string) string {
	return w.git.run("show", "--no-patch", "--format=%s", commit)
}
