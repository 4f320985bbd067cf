package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kubeyaml "sigs.k8s.io/yaml"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

// chartOptions stand in configs.cm, but the argo-cd chart does not copy them to the ConfigMap's data.
var chartOptions = []string{"create", "annotations", "resourceExclusionsAdditional"}

// candidate is something in a file that may be the settings.
type candidate struct {
	doc input.Document
	// path leads from the document to data.
	path []string
	data any
	// object is the ConfigMap, and is nil for a chart's values.
	object map[string]any
}

// candidates are in order of preference: the ConfigMap argocd-cm, Helm values, a ConfigMap of another name.
type candidates struct{ named, values, renamed []candidate }

// FromFile finds the settings in a file: the ConfigMap, alone or among other manifests, or the argo-cd chart's values.
func FromFile(file input.File) (*ConfigMap, error) {
	var all candidates
	for doc, err := range file.Documents() {
		if err != nil {
			return nil, err
		}
		all.search(doc, nil, doc.Value)
	}
	for _, found := range [][]candidate{all.named, all.values, all.renamed} {
		if len(found) > 1 {
			return nil, fmt.Errorf("%s: it holds a second %s, after that of document %d", found[1].doc, common.ArgoCDConfigMapName, found[0].doc.Number)
		}
		if len(found) == 1 {
			return found[0].configMap()
		}
	}
	return nil, fmt.Errorf("%s: found neither a ConfigMap named %s nor Helm values with configs.cm", file.Name, common.ArgoCDConfigMapName)
}

// search looks at every depth, since a ConfigMap may be in a List, and values may be a subchart's or a HelmRelease's.
func (c *candidates) search(doc input.Document, path []string, value any) {
	below := func(steps ...string) []string { return slices.Concat(path, steps) }
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			c.search(doc, below(strconv.Itoa(i)), item)
		}
	case map[string]any:
		obj := unstructured.Unstructured{Object: value}
		if obj.GetKind() == "ConfigMap" || obj.GetKind() == "" && len(path) == 0 && value["data"] != nil {
			found := candidate{doc: doc, path: below("data"), data: value["data"], object: value}
			if obj.GetName() == common.ArgoCDConfigMapName {
				c.named = append(c.named, found)
			} else if hasCustomizations(found.data) {
				c.renamed = append(c.renamed, found)
			}
			return
		}
		if data, ok, _ := unstructured.NestedFieldNoCopy(value, "configs", "cm"); ok {
			c.values = append(c.values, candidate{doc: doc, path: below("configs", "cm"), data: data})
			return
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			c.search(doc, below(key), value[key])
		}
	}
}

func hasCustomizations(data any) bool {
	settings, _ := data.(map[string]any)
	return slices.ContainsFunc(slices.Collect(maps.Keys(settings)), func(name string) bool { return strings.HasPrefix(name, Customizations) })
}

func (c candidate) configMap() (*ConfigMap, error) {
	settings, ok := c.data.(map[string]any)
	if !ok && c.data != nil {
		return nil, fmt.Errorf("%s: %s is not a mapping", c.doc, strings.Join(c.path, "."))
	}
	isValues := c.object == nil
	cm := &ConfigMap{Source: c.doc.File, IsValues: isValues}
	cm.written, cm.strays = c.positions()
	rest := maps.Clone(c.object)
	delete(rest, "data")
	if isValues {
		rest = map[string]any{"metadata": map[string]any{"annotations": settings["annotations"]}}
	}
	// kubeyaml accepts a label or an annotation that lacks its quotes, as `argocd admin` and the chart do.
	encoded, _ := json.Marshal(rest) // Decoded values always encode.
	if err := kubeyaml.Unmarshal(encoded, &cm.ConfigMap); err != nil {
		return nil, fmt.Errorf("%s: it is not a valid ConfigMap: %s", c.doc, cause(err))
	}

	cm.Data = make(map[string]string, len(settings))
	for name, value := range settings {
		if isValues && (value == nil || value == "" || slices.Contains(chartOptions, name)) {
			continue
		}
		at := cm.written[name]
		switch value.(type) {
		case nil:
			value = ""
		case map[string]any, []any:
			at.structured = true
		case bool, int64, float64:
			at.unquoted = !isValues // The chart quotes it.
		}
		cm.Data[name], cm.written[name] = fmt.Sprint(value), at
	}
	return cm, nil
}

// positions parses the document again, with the one YAML library that keeps lines.
func (c candidate) positions() (positions map[string]written, strays []Mention) {
	positions = map[string]written{}
	node := parseNode(c.doc.Text)
	for _, step := range c.path {
		for key := range pairs(node) {
			if strings.HasPrefix(key.Value, Customizations) {
				strays = append(strays, Mention{Written: key.Value, Place: Place{File: c.doc.File, Line: c.doc.Line + key.Line - 1}})
			}
		}
		node = child(node, step)
	}
	for key, value := range pairs(node) {
		positions[key.Value] = written{
			line:     c.doc.Line + key.Line - 1,
			literal:  value.Style&yaml.LiteralStyle != 0 && value.Line == key.Line,
			replaces: positions[key.Value].line,
		}
	}
	return positions, strays
}
