package cluster

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"argocd-health/test/deploy"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// NewClient returns a client that knows the core and Argo CD types.
func NewClient(c Cluster) (client.Client, error) {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(corev1.AddToScheme, appv1.AddToScheme)
	if err := builder.AddToScheme(scheme); err != nil {
		return nil, err
	}
	return client.New(c.RESTConfig(), client.Options{Scheme: scheme})
}

// installArgoCD provides what upstream's manifests and image would.
func (l *local) installArgoCD(ctx context.Context) error {
	project, err := deploy.FindProject(ctx)
	if err != nil {
		return err
	}
	source := project.UpstreamDir

	// The repo-server runs this script even with GnuPG turned off.
	const verifyWrapper = "git-verify-wrapper.sh"
	script, err := os.ReadFile(filepath.Join(source, "hack", verifyWrapper))
	if err != nil {
		return err
	}
	if err := os.WriteFile(l.path("bin", verifyWrapper), script, 0o700); err != nil {
		return err
	}

	crds := []string{filepath.Join(source, "manifests/crds/application-crd.yaml"), filepath.Join(source, "manifests/crds/appproject-crd.yaml")}
	if _, err := envtest.InstallCRDs(l.config, envtest.CRDInstallOptions{Paths: crds, ErrorIfPathMissing: true, MaxTime: startTimeout}); err != nil {
		return err
	}

	kube, err := NewClient(l)
	if err != nil {
		return err
	}
	meta := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Name: name, Namespace: Namespace, Labels: map[string]string{"app.kubernetes.io/part-of": "argocd"}}
	}
	for _, object := range []client.Object{
		&corev1.Namespace{Name: Namespace},
		&corev1.ConfigMap{ObjectMeta: meta(common.ArgoCDConfigMapName)},
		// Without this key, edits to the settings never reach the cluster cache.
		&corev1.Secret{ObjectMeta: meta(common.ArgoCDSecretName), StringData: map[string]string{"server.secretkey": rand.Text()}},
		&appv1.AppProject{ObjectMeta: meta(appv1.DefaultAppProjectName), Spec: appv1.AppProjectSpec{
			SourceRepos:  []string{"*"},
			Destinations: []appv1.ApplicationDestination{{Server: "*", Namespace: "*"}},
		}},
	} {
		if err := kube.Create(ctx, object); err != nil {
			return err
		}
	}
	return nil
}
