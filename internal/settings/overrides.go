package settings

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/fake"

	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	argosettings "github.com/argoproj/argo-cd/v3/util/settings"
)

// PartOf is the label without which Argo CD does not see a ConfigMap.
var PartOf = map[string]string{"app.kubernetes.io/part-of": "argocd"}

// Overrides are resource overrides by key.
type Overrides = map[string]appv1.ResourceOverride

// ParseOverrides runs Argo CD's own parser on the data of argocd-cm. It reads only from a cluster, so it is given a
// fake one. It is stock's parser, so the generic check's setting is added here as the patched one adds it, unchecked.
func ParseOverrides(ctx context.Context, data map[string]string) (Overrides, error) {
	if len(data) == 0 {
		return nil, nil
	}
	ctx, stopInformers := context.WithCancel(ctx)
	defer stopInformers()
	cm := &corev1.ConfigMap{Name: common.ArgoCDConfigMapName, Namespace: corev1.NamespaceDefault, Labels: PartOf, Data: data}
	overrides, err := argosettings.NewSettingsManager(ctx, fake.NewSimpleClientset(cm), cm.Namespace).GetResourceOverrides()
	if generic := data[healthmatch.GenericKey]; generic != "" && err == nil {
		overrides[healthmatch.GenericKey] = appv1.ResourceOverride{HealthLua: generic}
	}
	return overrides, err
}
