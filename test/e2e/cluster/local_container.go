package cluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// container runs the local cluster's controller from an image, as upstream's StatefulSet would.
type container struct {
	engine, name string
	// run is the engine's arguments, up to the controller's flags.
	run []string
}

func newContainer(ctx context.Context, options LocalOptions, name, kubeconfig string) (*container, error) {
	_, spec, err := render(ctx, "deploy/kustomize")
	if err != nil {
		return nil, err
	}
	// The control plane is on loopback.
	run := []string{"run", "--pull=never", "--name=" + name, "--network=host", "--workdir=" + spec.WorkingDir}
	run = append(run, "--volume="+kubeconfig+":"+kubeconfig+":ro,z", "--env=KUBECONFIG="+kubeconfig, "--env="+fakeInCluster)
	run = append(run, securityFlags(spec.SecurityContext)...)
	for _, mount := range spec.VolumeMounts {
		run = append(run, "--tmpfs="+mount.MountPath+":mode=1777")
	}
	for _, variable := range spec.Env {
		if variable.ValueFrom == nil {
			run = append(run, "--env="+variable.Name+"="+variable.Value)
		}
	}
	return &container{engine: options.Engine, name: name, run: slices.Concat(run, []string{options.ControllerImage}, spec.Args)}, nil
}

// securityFlags leave the user to the image, and the seccomp profile to the engine, as the manifests do.
func securityFlags(security *corev1.SecurityContext) []string {
	flags := []string{
		fmt.Sprintf("--read-only=%t", *security.ReadOnlyRootFilesystem),
		fmt.Sprintf("--security-opt=no-new-privileges=%t", !*security.AllowPrivilegeEscalation),
	}
	for _, capability := range security.Capabilities.Drop {
		flags = append(flags, "--cap-drop="+string(capability))
	}
	return flags
}

// removal is needed because killing the engine's client leaves the container running.
func (c *container) removal() []string {
	return []string{c.engine, "rm", "--force", c.name}
}

// start returns the engine's client, which writes the container's output and exits with it.
func (c *container) start(program string, flags []string, output *os.File) (*process, error) {
	// The environment is the client's: it chooses the engine, and does not reach the container.
	return startProcess(program, slices.Concat(c.run, flags), os.Environ(), output)
}

func (c *container) remove() error {
	removal := c.removal()
	out, err := exec.CommandContext(context.Background(), removal[0], removal[1:]...).CombinedOutput()
	if err != nil {
		return fmt.Errorf("removing the container %s: %w: %s", c.name, err, out)
	}
	return nil
}
