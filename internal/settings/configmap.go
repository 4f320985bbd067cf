// Package settings loads argocd-cm from a file or a cluster, and has Argo CD's own parser read the resource overrides.
// It adds what that parser does not give: the line of each key, and every fault in how the overrides are written, each
// as a Finding.
package settings

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"argocd-health/internal/input"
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
	// files are those that it was merged from, and last is the part of them that was merged last.
	files []input.File
	last  *part
	// strays are the customizations that stand where Argo CD does not look.
	strays []entry
	// Notes are about the files, and are no fault of theirs.
	Notes []string
}

// written is how a setting is written in its file.
type written struct {
	// key is where its name is.
	key Place
	// text is where the first line of the value is. It is zero unless the lines can be located, as in a "|" block.
	text Place
	// replaces is the line of an earlier setting of the same name.
	replaces int
	// unquoted is a boolean or a number where Kubernetes wants a string.
	unquoted bool
	// structured is a mapping or a sequence where a string belongs.
	structured bool
	// unusedBecause is set for a setting that stands in its right place, in an argocd-cm that is not deployed.
	unusedBecause string
	// swallowedBy is the field in whose text it stands.
	swallowedBy string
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

// Within names the field that a setting belongs in, for a remedy. It is empty unless that is not where the scripts are.
func (cm *ConfigMap) Within() string {
	if cm.last != nil && cm.last.field.isOperator() {
		return " under spec.extraConfig"
	}
	return ""
}

// mention says where a setting is written.
func (cm *ConfigMap) mention(setting string) Mention {
	at := cm.written[setting]
	return Mention{Written: setting, Place: Place{File: cmp.Or(at.key.File, cm.Source), Line: at.key.Line, Setting: setting}, text: at.text}
}
