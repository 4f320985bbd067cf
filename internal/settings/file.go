package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	kubeyaml "sigs.k8s.io/yaml"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

// chartOptions stand in configs.cm, but the argo-cd chart does not copy them to the ConfigMap's data.
var chartOptions = []string{"create", "annotations", "resourceExclusionsAdditional"}

// ErrNotFound says that no file has settings.
var ErrNotFound = errors.New("found neither a ConfigMap named " + common.ArgoCDConfigMapName + " nor Helm values, an ArgoCD resource or a patch that sets it")

// FromFiles finds the settings in files, and merges them as Helm does: a setting replaces an earlier one of its name.
// A kustomization stands for what it builds from local files.
func FromFiles(files ...input.File) (*ConfigMap, error) {
	cm := &ConfigMap{Source: files[0].Name, Data: map[string]string{}, written: map[string]written{}, files: files}
	disk := &opener{given: files, opened: map[string]bool{}}
	searches := make([]*search, len(files))
	for i, file := range files {
		searches[i] = searchFile(disk, file)
	}
	var strays []entry
	var empty []string
	var all []candidate
	for i, file := range files {
		// What a kustomization names counts only there, or a patch would be applied twice.
		found := searches[i]
		if disk.opened[absolute(file.Name)] && found.err == nil {
			continue
		}
		parts, err := found.layers()
		if err != nil {
			return nil, err
		}
		if all, strays = append(all, parts...), append(strays, found.strays...); len(parts) == 0 && len(found.strays) == 0 {
			empty = append(empty, file.Name)
		}
		isGiven := func(name string) bool { return disk.isGiven(filepath.Join(filepath.Dir(file.Name), name)) }
		if unread := slices.DeleteFunc(found.unread, isGiven); len(unread) > 0 {
			slices.Sort(unread)
			cm.Notes = append(cm.Notes, fmt.Sprintf("%s: it also names what was not read: %s; to include that, give what kustomize build or helm template makes",
				file.Name, strings.Join(slices.Compact(unread), ", ")))
		}
	}
	if len(all) == 0 && len(strays) == 0 {
		advice := cmp.Or(strings.Join(cm.Notes, "; "), "if it names other files, give those, or what kustomize build or helm template makes of them")
		return nil, fmt.Errorf("%s: %w; %s", cmp.Or(strings.Join(empty, ", "), cm.Source), ErrNotFound, advice)
	}
	if err := supersede(all); err != nil {
		return nil, err
	}
	deployed, unused := followChart(all)
	// Values that say nothing of health are no fault.
	if len(all) > 0 && len(deployed)+len(unused) == 0 {
		deployed = all
		cm.Notes = append(cm.Notes, all[0].home.doc.File+": configs.cm.create is false, and no "+common.ArgoCDConfigMapName+" was read; name the file that has it too")
	}
	for _, p := range deployed {
		if err := cm.merge(p); err != nil {
			return nil, err
		}
	}
	for _, name := range empty {
		cm.Notes = append(cm.Notes, name+": it sets nothing in "+common.ArgoCDConfigMapName)
	}
	// One that is also a setting stands under an anchor, to be merged into the right place.
	cm.strays = slices.DeleteFunc(append(strays, unused...), func(e entry) bool {
		value, ok := cm.Data[e.name]
		return ok && value == fmt.Sprint(e.value)
	})
	return cm, nil
}

func (cm *ConfigMap) merge(p candidate) error {
	if p.refusal != nil {
		return p.refusal
	}
	if p.pointer == "" && p.home.value != nil && p.home.fields() == nil {
		return fmt.Errorf("%s: %s is not a mapping", p.home.doc, strings.Join(p.home.path, "."))
	}
	if err := cm.mergeObject(p.part); err != nil {
		return err
	}
	// In a patch, null removes a setting. A ConfigMap's own is stored as empty.
	keepsNull := cm.last == nil && p.object["kind"] != nil && !p.isPatch && !p.clears
	// export writes to the last part, so that had better be in a file that the user named.
	if cm.last == nil || cm.isGiven(&p.part) || !cm.isGiven(cm.last) {
		cm.last = &p.part
	}
	if note := obsolete[p.field]; note != "" {
		cm.Notes = append(cm.Notes, p.home.doc.File+": "+note)
	}
	for _, e := range p.entries {
		if e.value == nil && !keepsNull || p.field.isValues() && (e.value == "" || slices.Contains(chartOptions, e.name)) {
			delete(cm.Data, e.name)
			continue
		}
		switch e.value.(type) {
		case nil:
			e.value = ""
		case map[string]any, []any:
			e.structured = true
		case bool, int64, float64:
			e.unquoted = !p.field.isValues() // The chart quotes it.
		case string:
			if e.isTemplate() {
				return fmt.Errorf("%s: %s cannot be read: %s", e.key, e.name, input.TemplateHint)
			}
		}
		// A later file or patch is meant to replace a setting. The operator does so without a word.
		if earlier := cm.written[e.name]; p.field.isOperator() && p.pointer == "" && !p.isPatch && earlier.key.File == e.key.File && e.replaces == 0 {
			e.replaces = earlier.key.Line
		}
		cm.Data[e.name], cm.written[e.name] = fmt.Sprint(e.value), e.written
	}
	return nil
}

func (cm *ConfigMap) isGiven(p *part) bool {
	return slices.ContainsFunc(cm.files, func(f input.File) bool { return f.Name == p.home.doc.File })
}

// mergeObject takes all but the data from the first ConfigMap.
func (cm *ConfigMap) mergeObject(p part) error {
	if p.object == nil {
		return nil
	}
	rest := maps.Clone(p.object)
	delete(rest, "data")
	// kubeyaml accepts a label or an annotation that lacks its quotes, as `argocd admin` does.
	var object corev1.ConfigMap
	if err := kubeyaml.Unmarshal([]byte(asJSON(rest)), &object); err != nil {
		return fmt.Errorf("%s: it is not a valid ConfigMap: %s", p.home.doc, cause(err))
	}
	if object.Data = cm.Data; cm.Name == "" {
		cm.ConfigMap = object
	}
	return nil
}
