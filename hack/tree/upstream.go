package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	argoModule   = "github.com/argoproj/argo-cd/v3"
	engineModule = "github.com/argoproj/argo-cd/gitops-engine/v3"
)

// upstream is the release of Argo CD that go.mod pins.
type upstream struct {
	version, clientGoVersion string
	// download returns the directory of a module.
	download func(module string) (string, error)
}

func pinnedUpstream() (upstream, error) {
	versions, err := goCommand("list", "-m", "-f", "{{.Version}}", argoModule, "k8s.io/client-go")
	version, clientGoVersion, _ := strings.Cut(versions, "\n")
	return upstream{version: version, clientGoVersion: clientGoVersion, download: downloadModule}, err
}

func downloadModule(module string) (string, error) {
	if _, err := goCommand("mod", "download", module); err != nil {
		return "", err
	}
	return goCommand("list", "-m", "-f", "{{.Dir}}", module)
}

func goCommand(args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), nil
}

// importUpstream returns the commit of the pristine release, which is tagged with its version.
func (w workspace) importUpstream() (string, error) {
	version := w.upstream.version
	if base := w.git.resolve("refs/tags/" + version); base != "" {
		return base, nil
	}
	log.Printf("downloading Argo CD %s and importing it into %s", version, treeDir)
	argoDir, err := w.upstream.download(argoModule)
	if err != nil {
		return "", err
	}
	// Argo CD's go.mod expects gitops-engine in a subdirectory, but it is published as a module of its own.
	engineDir, err := w.upstream.download(engineModule)
	if err != nil {
		return "", err
	}
	stage := func(dir, index string, pathspecs ...string) git {
		g := w.git.with("GIT_WORK_TREE="+dir, "GIT_INDEX_FILE="+filepath.Join(w.scratch, index))
		g.dir = dir
		g.run(append([]string{"add", "--force", "."}, pathspecs...)...)
		return g
	}
	// Pictures and scan reports are most of the module's size, and no patch needs them.
	argo := stage(argoDir, "argo", ":!docs/assets", ":!docs/snyk")
	argo.run("read-tree", "--prefix=gitops-engine/", stage(engineDir, "engine").run("write-tree"))

	const date = "2000-01-01T00:00:00Z"
	base := argo.with("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date).run("commit-tree", "-m", "Argo CD "+version, argo.run("write-tree"))
	w.git.run("tag", version, base)
	return base, *w.git.err
}
