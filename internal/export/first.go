package export

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/settings"
	"argocd-health/internal/yamlnode"
)

var (
	// chartName matches the argo-cd chart as a name, an alias or the end of a URL.
	chartName = regexp.MustCompile(`(^|/)argo-?cd$`)
	// chartSections are the top keys of its values.
	chartSections = strings.Fields(`apiVersionOverrides applicationSet commitServer configs controller crds createAggregateRoles
		createClusterRoles dex externalRedis extraObjects fullnameOverride global kubeVersionOverride nameOverride namespaceOverride
		notifications openshift redis redis-ha redisSecretInit repoServer server`)
	configsCM = []string{"configs", "cm"}
)

// FromFiles is settings.FromFiles for an export, which may be the first setting that the files get. If they have none,
// the last is given an empty place for them.
func FromFiles(files ...input.File) (*settings.ConfigMap, error) {
	cm, notFound := settings.FromFiles(files...)
	if !errors.Is(notFound, settings.ErrNotFound) {
		return cm, notFound
	}
	files = slices.Clone(files)
	last := &files[len(files)-1]
	var docs []input.Document
	for doc := range last.Documents() { // They have been read without error.
		if firstEdit(doc.Value) != nil {
			docs = append(docs, doc)
		}
	}
	if len(docs) != 1 {
		return nil, fmt.Errorf(`%w; if it is values of the argo-cd chart, add "configs: {cm: {}}"`, notFound)
	}
	edited, err := yamlnode.Apply(docs[0].Text, []yamlnode.Edit{*firstEdit(docs[0].Value)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", docs[0], err)
	}
	last.Text = strings.Replace(last.Text, docs[0].Text, edited, 1)
	if cm, err = settings.FromFiles(files...); err == nil {
		cm.Notes = append(cm.Notes, fmt.Sprintf("%s: it had no settings yet; if another file sets %s, name that first, or this will replace it", last.Name, settings.Customizations))
	}
	return cm, err
}

// firstEdit returns the edit that makes a place for settings in a document, or nil if its shape is not certain.
func firstEdit(document any) *yamlnode.Edit {
	fields, _ := document.(map[string]any)
	get := func(path string) any {
		value, _, _ := unstructured.NestedFieldNoCopy(fields, strings.Split(path, ".")...)
		return value
	}
	isChart := func(path string) bool { return chartName.MatchString(fmt.Sprint(get(path))) }
	var path []string
	// Inline values would replace what a resource takes from elsewhere.
	switch kind := fields["kind"]; {
	case kind == "ArgoCD":
		path = []string{"spec", "extraConfig"}
	case kind == "HelmRelease" && (isChart("spec.chart.spec.chart") || isChart("spec.chartRef.name")) && get("spec.valuesFrom") == nil:
		path = append([]string{"spec", "values"}, configsCM...)
	case kind == "Application" && isChart("spec.source.chart") && get("spec.source.helm.valueFiles") == nil:
		// Argo CD ignores values once there is a valuesObject.
		if text, _ := get("spec.source.helm.values").(string); text != "" && get("spec.source.helm.valuesObject") == nil {
			edited, err := yamlnode.Apply(text, []yamlnode.Edit{{Path: configsCM, Value: yamlnode.Mapping()}})
			if err != nil {
				return nil
			}
			return &yamlnode.Edit{Path: []string{"spec", "source", "helm", "values"}, Value: yamlnode.String(edited)}
		}
		path = append([]string{"spec", "source", "helm", "valuesObject"}, configsCM...)
	case kind == nil:
		path = placeInValues(fields)
	}
	if path == nil {
		return nil
	}
	return &yamlnode.Edit{Path: path, Value: yamlnode.Mapping()}
}

// placeInValues returns the path of configs.cm in the values of the chart, or of one that depends on it.
func placeInValues(values map[string]any) []string {
	var subcharts []string
	known := 0
	for key := range values {
		if chartName.MatchString(key) {
			subcharts = append(subcharts, key)
		} else if slices.Contains(chartSections, key) {
			known++
		}
	}
	switch {
	case len(subcharts) == 1:
		return append(subcharts, configsCM...)
	case len(subcharts) == 0 && known > len(values)/2:
		return configsCM
	}
	return nil
}
