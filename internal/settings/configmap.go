// Package settings loads argocd-cm from a file or a cluster, and has Argo CD's own parser read the resource overrides.
// It adds what that parser does not give: the line of each key, and every fault in how the overrides are written, each
// as a Finding.
package settings

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/argoproj/argo-cd/v3/common"
)

// Customizations is the setting that holds overrides as YAML, and the prefix of the split keys.
const Customizations = "resource.customizations"

// ConfigMap is argocd-cm and where it came from.
type ConfigMap struct {
	corev1.ConfigMap
	// Source names the file or the cluster in messages.
	Source string
	// written says how each setting is written. It is empty unless the source is a file.
	written map[string]written
	// strays are customizations that are indented too little, and so are outside data or configs.cm.
	strays []Mention
	// IsValues says that the source is a chart's values.
	IsValues bool
}

// written is how a setting is written in its file.
type written struct {
	line int
	// literal says that the value is a "|" block that begins on the next line, so its lines can be located.
	literal bool
	// replaces is the line of an earlier setting of the same name.
	replaces int
	// unquoted is a boolean or a number where Kubernetes wants a string.
	unquoted bool
	// structured is a mapping or a sequence where a string belongs.
	structured bool
}

// FromCluster reads argocd-cm from a namespace.
func FromCluster(ctx context.Context, client corev1client.ConfigMapsGetter, namespace string) (*ConfigMap, error) {
	found, err := client.ConfigMaps(namespace).Get(ctx, common.ArgoCDConfigMapName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil, fmt.Errorf("namespace %q has no ConfigMap %s; name Argo CD's namespace with --namespace", namespace, common.ArgoCDConfigMapName)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s from the cluster: %w", common.ArgoCDConfigMapName, err)
	}
	return &ConfigMap{ConfigMap: *found, Source: namespace + "/" + common.ArgoCDConfigMapName}, nil
}

// place locates a line of a setting's value, counted from 1, or the setting itself for 0.
func (cm *ConfigMap) place(setting string, line int) Place {
	at := cm.written[setting]
	if at.literal {
		at.line += line
	}
	return Place{File: cm.Source, Line: at.line, Setting: setting}
}
