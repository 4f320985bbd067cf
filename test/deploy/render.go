// Package deploy renders this repository's kustomizations with no network, and tests the files in deploy/.
package deploy

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
)

// Project is this repository and the release of Argo CD that it pins.
type Project struct {
	Root, UpstreamDir, Version string
}

// FindProject asks the go command, from anywhere in the repository. Where there is no Go, E2E_PROJECT holds its answer.
func FindProject(ctx context.Context) (Project, error) {
	out := os.Getenv("E2E_PROJECT")
	if out == "" {
		answer, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}\n{{.Version}}", "github.com/argoproj/argo-cd/v3", "argocd-health").Output()
		if err != nil {
			return Project{}, fmt.Errorf("finding Argo CD's source with go list: %w", err)
		}
		out = string(answer)
	}
	lines := strings.Split(out, "\n")
	return Project{UpstreamDir: lines[0], Version: lines[1], Root: lines[2]}, nil
}

// Render builds the kustomization in dir. The pinned release's manifests come from its module, not from GitHub.
func (p Project) Render(dir string) (resmap.ResMap, error) {
	options := krusty.MakeDefaultOptions()
	options.LoadRestrictions = types.LoadRestrictionsNone
	// Namespaces, accounts and settings come before the workloads that need them.
	options.Reorder = krusty.ReorderOptionLegacy
	return krusty.MakeKustomizer(options).Run(offline{filesys.MakeFsOnDisk(), p}, dir)
}

// offline reads kustomizations with local paths in place of upstream's URLs.
type offline struct {
	filesys.FileSystem
	project Project
}

func (o offline) ReadFile(name string) ([]byte, error) {
	content, err := o.FileSystem.ReadFile(name)
	if err != nil || filepath.Base(name) != "kustomization.yaml" {
		return content, err
	}
	// Kustomize would hide an error from here, so any other URL becomes a missing file that explains itself.
	pinned := "https://raw.githubusercontent.com/argoproj/argo-cd/" + o.project.Version + "/"
	return []byte(strings.NewReplacer(pinned, o.project.UpstreamDir+"/", "https://", "/not-the-pinned-release/").Replace(string(content))), nil
}
