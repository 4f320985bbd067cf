package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// ldflags returns the linker flags that make `argocd version` show upstream's version and our revision. They include
// the hash of the tree's files, so the binary needs building again exactly when they change.
func (w workspace) ldflags() string {
	files := w.hashFiles()
	return w.versionFlags(files, files != w.git.resolve(syncedRef+"^{tree}"), "")
}

// versionFlags describes a build of the files with that hash. The remark ends ExtraBuildInfo.
func (w workspace) versionFlags(files string, edited bool, remark string) string {
	// A source archive has no history, and the failing calls leave these values empty.
	ours := openGit(w.root)
	commit, date, _ := strings.Cut(ours.with("TZ=UTC").run("log", "-1", "--format=%H %cd", "--date=format-local:%Y-%m-%dT%H:%M:%SZ"), " ")
	state, revision := "clean", "unknown"
	if commit != "" {
		revision = commit[:7]
	}
	if ours.run("status", "--porcelain", "--untracked-files=no") != "" || edited {
		state = "dirty"
	}

	var flags []string
	for _, variable := range [][2]string{
		{"version", strings.TrimPrefix(w.upstream.version, "v")},
		{"gitCommit", commit},
		{"gitTreeState", state},
		{"buildDate", date},
		{"kubectlVersion", w.upstream.clientGoVersion},
		{"extraBuildInfo", fmt.Sprintf("%s %s (source %.12s)%s", ourModule, revision, files, remark)},
	} {
		if variable[1] != "" {
			flags = append(flags, fmt.Sprintf("-X '%s/common.%s=%s'", argoModule, variable[0], variable[1]))
		}
	}
	return strings.Join(flags, " ")
}

// hashFiles hashes the tree's files as they are, on a copy of its index.
func (w workspace) hashFiles() string {
	index := filepath.Join(w.scratch, "files")
	w.git.run("read-tree", "--reset", "--index-output="+index, "HEAD")
	g := w.git.with("GIT_INDEX_FILE=" + index)
	g.run("add", "--all")
	return g.run("write-tree")
}
