package main

import (
	"context"
	"encoding/json"
	"errors"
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

// upstream is a release of Argo CD.
type upstream struct {
	version, clientGoVersion string
	// download returns the directory of a module.
	download func(module, version string) (string, error)
}

func pinnedUpstream(root string) (upstream, error) {
	versions, err := goCommand(root, "list", "-m", "-f", "{{.Version}}", argoModule, "k8s.io/client-go")
	version, clientGoVersion, _ := strings.Cut(versions, "\n")
	download := func(module, version string) (string, error) { return downloadModule(root, module, version) }
	return upstream{version: version, clientGoVersion: clientGoVersion, download: download}, err
}

func downloadModule(root, module, version string) (string, error) {
	out, err := goCommand(root, "mod", "download", "-json", module+"@"+version)
	var download struct{ Dir, Error string }
	if json.Unmarshal([]byte(out), &download) == nil && download.Error != "" {
		return "", errors.New(download.Error)
	}
	return download.Dir, err
}

// goCommand lets Go choose the toolchain, because another release of Argo CD may need a later one than ours.
func goCommand(dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN=auto")
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("go %s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out)), err
}

// importUpstream returns the commit of the pristine release, which is tagged with its version.
func (w workspace) importUpstream() (string, error) {
	version := w.upstream.version
	if base := w.git.resolve("refs/tags/" + version); base != "" {
		return base, nil
	}
	log.Printf("downloading Argo CD %s and importing it into %s", version, treeDir)
	argoDir, err := w.upstream.download(argoModule, version)
	if err != nil {
		return "", err
	}
	// Argo CD's go.mod expects gitops-engine in a subdirectory, but it is published as a module of its own.
	engineDir, err := w.upstream.download(engineModule, version)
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
