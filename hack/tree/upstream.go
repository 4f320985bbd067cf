package main

import (
	"context"
	"log"
	"os"
	"os/exec"
	"strings"
)

const (
	ourModule    = "argocd-health"
	argoModule   = "github.com/argoproj/argo-cd/v3"
	engineModule = "github.com/argoproj/argo-cd/gitops-engine/v3"
	fixedDate    = "2000-01-01T00:00:00Z"
)

// runGo lets Go choose the toolchain, because another release of Argo CD may need a later one than ours.
func runGo(args ...string) string {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOTOOLCHAIN=auto"), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		fatalf("`go %s` failed, so nothing was changed: %v", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(out))
}

func moduleVersion(module string) string {
	return runGo("list", "-m", "-f", "{{.Version}}", module)
}

// download returns the directory of a module.
func download(module, version string) string {
	runGo("mod", "download", module+"@"+version)
	return runGo("list", "-m", "-f", "{{.Dir}}", module+"@"+version)
}

// importUpstream returns the commit of the pristine release, which is tagged with its version.
func importUpstream(version string) string {
	if commit := tree.resolve("refs/tags/" + version); commit != "" {
		return commit
	}
	log.Printf("downloading Argo CD %s and importing it into %s", version, treeDir)
	argo, engine := tree.in(download(argoModule, version)), tree.in(download(engineModule, version))
	// Pictures and scan reports are most of the module's size, and no patch needs them.
	argo.run("add", "--force", ".", ":!docs/assets", ":!docs/snyk")
	// Argo CD's go.mod expects gitops-engine in a subdirectory, but it is published as a module of its own.
	engine.run("add", "--force", ".")
	argo.run("read-tree", "--prefix=gitops-engine/", engine.run("write-tree"))
	commit := argo.at(fixedDate).run("commit-tree", "-m", "Argo CD "+version, argo.run("write-tree"))
	tree.run("tag", version, commit)
	return commit
}
