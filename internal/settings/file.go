package settings

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kubeyaml "sigs.k8s.io/yaml"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

var (
	// chartOptions stand in configs.cm, but the argo-cd chart does not copy them to the ConfigMap's data.
	chartOptions = []string{"create", "annotations", "resourceExclusionsAdditional"}
	// templateLine matches an action of a Helm template that is valid YAML because it stands in a "|" block.
	templateLine = regexp.MustCompile(`(?m)^\s*\{\{-?\s*(\$?\.[A-Z]|(include|tpl|toYaml|range|with) )`)
)

// ErrNotFound says that no file has settings.
var ErrNotFound = errors.New("found neither a ConfigMap named " + common.ArgoCDConfigMapName + " nor Helm values, an ArgoCD resource or a patch that sets it")

// FromFiles finds the settings in files, and merges them as Helm does: a setting replaces an earlier one of its name.
func FromFiles(files ...input.File) (*ConfigMap, error) {
	cm := &ConfigMap{Source: files[0].Name, Data: map[string]string{}, written: map[string]written{}, files: files}
	var strays []entry
	var empty []string
	var all []part
	for _, file := range files {
		tops, err := documents(file)
		if err != nil {
			return nil, err
		}
		found := search{taken: map[cursorID]bool{}, holders: map[string]cursor{}}
		for _, top := range tops {
			found.visit(top, scope{})
		}
		parts, err := found.layers()
		if err != nil {
			return nil, err
		}
		if strays = append(strays, found.strays...); len(parts) == 0 && len(found.strays) == 0 {
			empty = append(empty, file.Name)
		}
		all = append(all, parts...)
		isGiven := func(name string) bool {
			return slices.ContainsFunc(files, func(f input.File) bool { return filepath.Clean(f.Name) == filepath.Join(filepath.Dir(file.Name), name) })
		}
		if unread := slices.DeleteFunc(found.unread, isGiven); len(unread) > 0 {
			slices.Sort(unread)
			cm.Notes = append(cm.Notes, fmt.Sprintf("%s: it also names what was not read: %s; to include that, give what kustomize build or helm template makes",
				file.Name, strings.Join(slices.Compact(unread), ", ")))
		}
	}
	if len(empty) == len(files) {
		return nil, fmt.Errorf("%s: %w; if it names other files, give those, or what kustomize build or helm template makes of them", strings.Join(empty, ", "), ErrNotFound)
	}
	all, err := supersede(all)
	if err != nil {
		return nil, err
	}
	for _, p := range all {
		if err := cm.merge(p); err != nil {
			return nil, err
		}
	}
	for _, name := range empty {
		cm.Notes = append(cm.Notes, name+": it sets nothing in "+common.ArgoCDConfigMapName)
	}
	// One that is also a setting stands under an anchor, to be merged into the right place.
	cm.strays = slices.DeleteFunc(strays, func(e entry) bool {
		value, ok := cm.Data[e.name]
		return ok && value == fmt.Sprint(e.value)
	})
	return cm, nil
}

func (cm *ConfigMap) merge(p part) error {
	if p.pointer == "" && p.home.value != nil && p.home.fields() == nil {
		return fmt.Errorf("%s: %s is not a mapping", p.home.doc, strings.Join(p.home.path, "."))
	}
	if err := cm.mergeObject(p); err != nil {
		return err
	}
	isFirst := cm.last == nil && p.shape == shapeConfigMap && p.pointer == ""
	cm.last = &p
	if p.note != "" {
		cm.Notes = append(cm.Notes, p.home.doc.File+": "+p.note)
	}
	for _, e := range p.entries {
		if e.value == nil && !isFirst || p.shape == shapeValues && (e.value == "" || slices.Contains(chartOptions, e.name)) {
			delete(cm.Data, e.name)
			continue
		}
		switch value := e.value.(type) {
		case nil:
			e.value = ""
		case map[string]any, []any:
			e.structured = true
		case bool, int64, float64:
			e.unquoted = p.shape != shapeValues // The chart quotes it.
		case string:
			if isCustomization(e.name) && templateLine.MatchString(value) {
				return fmt.Errorf("%s:%d: %s cannot be read: %s", e.file, e.line, e.name, input.TemplateHint)
			}
		}
		// A later file or patch is meant to replace a setting. The operator does so without a word.
		if earlier := cm.written[e.name]; p.shape == shapeOperator && p.pointer == "" && earlier.file == e.file && e.replaces == 0 {
			e.replaces = earlier.line
		}
		cm.Data[e.name], cm.written[e.name] = fmt.Sprint(e.value), e.written
	}
	return nil
}

// mergeObject takes all but the data from the first ConfigMap.
func (cm *ConfigMap) mergeObject(p part) error {
	if p.object == nil {
		return nil
	}
	rest := maps.Clone(p.object)
	delete(rest, "data")
	// kubeyaml accepts a label or an annotation that lacks its quotes, as `argocd admin` does.
	encoded, _ := json.Marshal(rest) // Decoded values always encode.
	var object corev1.ConfigMap
	if err := kubeyaml.Unmarshal(encoded, &object); err != nil {
		return fmt.Errorf("%s: it is not a valid ConfigMap: %s", p.home.doc, cause(err))
	}
	if object.Data = cm.Data; cm.Name == "" {
		cm.ConfigMap = object
	}
	return nil
}
