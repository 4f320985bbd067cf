// Package guest has what every real operator needs to run beside a local cluster.
package guest

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"argocd-health/test/deploy"
	"argocd-health/test/e2e/cluster"
)

// ControllerManager is also the name of its binary.
const ControllerManager cluster.Component = "kube-controller-manager"

// StartControllerManager gives workloads their pods and their real status, and finishes deletions.
func StartControllerManager(host cluster.Host) error {
	return host.StartGuest(ControllerManager, []string{
		"--kubeconfig", host.Kubeconfig(), "--controllers=deployment,replicaset,statefulset,garbagecollector,serviceaccount",
		"--leader-elect=false", "--secure-port=0",
	})
}

// ModuleDir finds the source of a module. The module in tools, a folder under test/e2e, pins it.
func ModuleDir(ctx context.Context, tools, module string) (string, error) {
	project, err := deploy.FindProject(ctx)
	if err != nil {
		return "", err
	}
	out, err := exec.CommandContext(ctx, "go", "list", "-C", filepath.Join(project.Root, "test/e2e", tools), "-m", "-f", "{{.Dir}}", module).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("finding the source of %s: %w: %s", module, err, out)
	}
	return strings.TrimSpace(string(out)), nil
}
