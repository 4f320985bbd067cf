package export

import (
	"cmp"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"argocd-health/internal/input"
	"argocd-health/internal/settings"
	"argocd-health/internal/yamlnode"
	"github.com/argoproj/argo-cd/v3/common"
)

// printer writes settings with other data.
type printer func(from *settings.ConfigMap, data map[string]string) (string, error)

// inPlace loses nothing of the file that has the settings, so the result can replace it.
func inPlace(from *settings.ConfigMap, data map[string]string) (string, error) {
	if from.IsWritable() {
		return from.Rewrite(data)
	}
	return configMap(from, data)
}

// alone is inPlace, but a plain ConfigMap comes without the manifests around it, and ready to be applied anywhere.
func alone(from *settings.ConfigMap, data map[string]string) (string, error) {
	if !from.IsPlain() {
		return from.Rewrite(data)
	}
	if from.IsWritable() && from.ResourceVersion == "" {
		if text, err := from.Rewrite(data); err == nil && isOnly(text, data) {
			return text, nil
		}
	}
	return configMap(from, data)
}

// isOnly reports whether text is one object that has all of data.
func isOnly(text string, data map[string]string) bool {
	var sizes []int
	err := input.File{Text: text}.EachResource(func(obj *unstructured.Unstructured) {
		fields, _ := obj.Object["data"].(map[string]any)
		sizes = append(sizes, len(fields))
	})
	return err == nil && len(sizes) == 1 && sizes[0] == len(data)
}

// configMap leaves out what the API server and kubectl add to an object, so that the result can be applied anywhere.
func configMap(from *settings.ConfigMap, data map[string]string) (string, error) {
	cm := &corev1.ConfigMap{
		APIVersion: "v1", Kind: "ConfigMap", Name: cmp.Or(from.Name, common.ArgoCDConfigMapName), Namespace: from.Namespace,
		Labels: labels.Merge(from.Labels, settings.PartOf), Annotations: maps.Clone(from.Annotations),
		Immutable: from.Immutable, Data: data, BinaryData: from.BinaryData,
	}
	delete(cm.Annotations, corev1.LastAppliedConfigAnnotation)
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(cm)
	if err != nil {
		return "", err
	}
	return yamlnode.Encode(new(writer).node("", fields, nil))
}
