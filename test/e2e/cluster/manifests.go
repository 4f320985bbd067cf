package cluster

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/kyaml/resid"
	"sigs.k8s.io/yaml"

	"argocd-health/test/deploy"
)

// render builds one of the repository's kustomizations, and finds the controller's container in it.
func render(ctx context.Context, dir string) (manifests string, controller corev1.Container, err error) {
	project, err := deploy.FindProject(ctx)
	if err != nil {
		return "", controller, err
	}
	resources, err := project.Render(filepath.Join(project.Root, dir))
	if err != nil {
		return "", controller, err
	}
	resource, err := resources.GetByCurrentId(resid.NewResIdWithNamespace(resid.NewGvk("apps", "v1", "StatefulSet"), string(Controller), Namespace))
	if err != nil {
		return "", controller, err
	}
	var workload appsv1.StatefulSet
	text, err := resources.AsYaml()
	if err := errors.Join(err, yaml.Unmarshal([]byte(resource.MustYaml()), &workload)); err != nil {
		return "", controller, err
	}
	return string(text), workload.Spec.Template.Spec.Containers[0], nil
}

// PullIfAbsent edits manifests so that they run images which are on the node and in no registry.
func PullIfAbsent(manifests string) string {
	return strings.ReplaceAll(manifests, "imagePullPolicy: Always", "imagePullPolicy: IfNotPresent")
}
