package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const prefixDir = "build/prefix"

// argocdFlags returns the linker flags for the tree as it is, or for the first topics, chosen as 3, 1-3 or -3. Those it
// checks out in prefixDir.
func argocdFlags(chosen string) string {
	if chosen == "" {
		return versionFlags(hashFiles(), "")
	}
	topics := updateExported()
	count, _ := strconv.Atoi(regexp.MustCompile(`^1?-`).ReplaceAllString(chosen, ""))
	if count < 1 || count > len(topics) {
		fatalf("TOPICS=%s cannot be built: a build starts at the first topic, so give how many to take, from 1 to %d", chosen, len(topics))
	}
	files := tree.resolve(topics[count-1].commit + "^{tree}")
	check(os.MkdirAll(prefixDir, 0o755))
	prefix := tree.in(prefixDir)
	prefix.with("GIT_INDEX_FILE="+filepath.Join(prefix.dir, ".index")).run("read-tree", "--reset", "-u", files)
	return versionFlags(files, fmt.Sprintf(", with the first %d of %d topics", count, len(topics)))
}

// cliFlags returns the linker flags for argocd-health. It is built from this repository, so it would disagree with an
// argocd built from a tree that has other scripts, or other code in our packages.
func cliFlags() string {
	files := hashFiles()
	for _, c := range tree.changes(syncedRef, files) {
		if strings.HasPrefix(c.file(), scriptsDir+"/") || isOurs(base("HEAD"), change{from: c.from, to: c.file()}) {
			fatalf("argocd-health would lack the unexported edit of %s/%s: run `make patches` first, or build only bin/argocd", treeDir, c.file())
		}
	}
	if subjects := tree.run("log", "--min-parents=1", "--format=%s", "-i", "--invert-grep", "--grep=^Operator:", "--", scriptsDir+"/*/health.lua"); subjects != "" {
		fatalf("argocd-health takes scripts only from patches/scripts, so a topic that changes one needs an Operator trailer: %s", subjects)
	}
	return versionFlags(files, "")
}

// versionFlags make `argocd version` show upstream's version and our revision. They include the hash of the files, so
// the binary needs building again exactly when they change. The remark, for some of the topics, ends ExtraBuildInfo.
func versionFlags(files, remark string) string {
	// A source archive has no history, and the failing calls leave these values empty.
	ours := openGit(".").with("TZ=UTC")
	head, _ := ours.try("log", "-1", "--format=%H %cd", "--date=format-local:%Y-%m-%dT%H:%M:%SZ")
	edits, _ := ours.try("status", "--porcelain", "--untracked-files=no")
	commit, date, _ := strings.Cut(strings.TrimSpace(head), " ")
	state := "clean"
	if edits != "" || remark == "" && files != tree.resolve(syncedRef+"^{tree}") {
		state = "dirty"
	}
	if exists(leftOutFile) {
		remark += ", without " + strings.TrimSpace(read(leftOutFile))
	}

	var flags []string
	for _, variable := range [][2]string{
		{"version", strings.TrimPrefix(pinned, "v")},
		{"gitCommit", commit},
		{"gitTreeState", state},
		{"buildDate", date},
		{"kubectlVersion", moduleVersion("k8s.io/client-go")},
		{"extraBuildInfo", fmt.Sprintf("%s %.7s (source %.12s)%s", ourModule, cmp.Or(commit, "unknown"), files, remark)},
	} {
		if variable[1] != "" {
			flags = append(flags, fmt.Sprintf("-X '%s/common.%s=%s'", argoModule, variable[0], variable[1]))
		}
	}
	return strings.Join(flags, " ")
}

// hashFiles hashes the tree's files as they are. It does not lock the tree's index, since `make -j` runs it twice at once.
func hashFiles() string {
	index := tree.in(treeDir)
	index.run("read-tree", "HEAD")
	index.run("add", "--all")
	return index.run("write-tree")
}
