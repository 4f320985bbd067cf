package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"argocd-health/internal/input"
	"argocd-health/internal/yamlnode"
)

// IsWritable reports whether the settings end in a file that was given, and not in a cluster or in what Kustomize built.
func (cm *ConfigMap) IsWritable() bool {
	return cm.last != nil && cm.isGiven(cm.last)
}

// IsPlain reports whether the settings end in a ConfigMap of its own, and not in values, a patch or another resource.
// So do those that end in a file which only a kustomization names.
func (cm *ConfigMap) IsPlain() bool {
	return !cm.IsWritable() || cm.last.object != nil && cm.last.home.doc.outer == nil && !cm.last.isExtraObject()
}

// IsPatch reports whether the settings end in a Kustomize patch, whose base may set more.
func (cm *ConfigMap) IsPatch() bool {
	return !cm.IsPlain() && (cm.last.pointer != "" || cm.last.field == fieldData && !cm.last.isExtraObject())
}

// Rewrite returns the last file that has settings, changed so that the files together give data. That must have every
// setting that they give now. The settings must be writable.
func (cm *ConfigMap) Rewrite(data map[string]string) (string, error) {
	var edits []yamlnode.Edit
	for _, name := range slices.Sorted(maps.Keys(data)) {
		if value, ok := cm.Data[name]; !ok || value != data[name] {
			edits = append(edits, cm.last.edit(name, data[name]))
		}
	}
	doc := cm.last.home.doc
	files := slices.Clone(cm.files)
	file := &files[slices.IndexFunc(files, func(f input.File) bool { return f.Name == doc.File })]
	for len(edits) > 0 {
		edited, err := yamlnode.Apply(doc.Text, edits)
		if err != nil {
			return "", fmt.Errorf("%s: %w", doc, err)
		}
		if whole := strings.Replace(doc.whole, doc.Text, edited, 1); doc.outer != nil {
			doc, edits = doc.outer.doc, []yamlnode.Edit{{Path: doc.outer.path, Value: yamlnode.String(strings.TrimLeft(whole, "\n"))}}
		} else {
			file.Text, edits = whole, nil
		}
	}
	again, err := FromFiles(files...)
	if err == nil && !maps.Equal(again.Data, data) {
		err = errors.New("it would give other settings")
		if i := slices.IndexFunc(again.strays, func(e entry) bool { return e.unusedBecause != "" }); i >= 0 {
			err = errors.New(again.strays[i].unusedBecause)
		}
	}
	if err != nil {
		return "", fmt.Errorf("%s cannot be written back; export from its rendered ConfigMap: %w", file.Name, err)
	}
	return file.Text, nil
}

// edit sets a setting in the part's document.
func (p *part) edit(name, value string) yamlnode.Edit {
	if p.pointer == "" {
		return yamlnode.Edit{Path: p.home.at(name).path, Value: yamlnode.String(value)}
	}
	path := p.pointer + "/" + toPointer.Replace(name)
	for _, op := range slices.Backward(p.home.items()) {
		if op.get("path") == path && op.has("value") {
			return yamlnode.Edit{Path: op.at("value").path, Value: yamlnode.String(value)}
		}
	}
	return yamlnode.Edit{Path: p.home.at(yamlnode.End).path, Value: yamlnode.Mapping("op", "add", "path", path, "value", value)}
}
