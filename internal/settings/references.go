package settings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
)

// texts returns the strings in some lists of a mapping.
func texts(c cursor, lists ...string) (found []string) {
	for _, list := range lists {
		for _, item := range c.at(list).items() {
			found = append(found, item.text())
		}
	}
	return found
}

// kustomizationFiles returns the files and directories of a kustomization that may have settings.
func kustomizationFiles(c cursor) []string {
	names := texts(c, "resources", "bases", "components", strategicPatches)
	for _, patch := range slices.Concat(c.at("patches").items(), c.at("patchesJson6902").items()) {
		names = append(names, patch.text(), patch.get("path"))
	}
	for _, generator := range c.at("configMapGenerator").items() {
		if generator.get("name") == common.ArgoCDConfigMapName {
			names = append(names, texts(generator, "files", "envs")...)
		}
	}
	// What is not a name is a patch, written inline.
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, "\n{") })
}

// otherValues returns what gives a chart values beside those written inline, in an Application or in a kustomization.
func otherValues(helm cursor) []string {
	names := texts(helm, "valueFiles", "additionalValuesFiles")
	if name := helm.get("valuesFile"); name != "" {
		names = append(names, name)
	}
	for _, parameter := range slices.Concat(helm.at("parameters").items(), helm.at("fileParameters").items()) {
		if name := parameter.get("name"); strings.Contains(name, "customizations") || strings.Contains(name, "health") {
			names = append(names, "the parameter "+name)
		}
	}
	return names
}

// followValuesFrom makes layers of a HelmRelease from the values that it takes from elsewhere in the file. It returns
// the names of the others.
func (s *search) followValuesFrom(release *cursor) (unread []string) {
	sources := release.at("spec", "valuesFrom").items()
	for at, source := range sources {
		name, key := source.get("name"), cmp.Or(source.get("valuesKey"), "values.yaml")
		text := s.holders[name].at(key)
		if text.value == nil || source.has("targetPath") {
			unread = append(unread, key+" of "+cmp.Or(source.get("kind"), "ConfigMap")+" "+name)
			continue
		}
		s.visitText(text, scope{holder: name})
		for i, c := range s.candidates {
			if outer := c.home.doc.outer; outer != nil && outer.id() == text.id() {
				s.candidates[i].owner, s.candidates[i].order, s.candidates[i].unused = release, at-len(sources), false
			} else if c.holder == name && c.order == 0 {
				s.candidates[i].unused = true // Another key of the same object.
			}
		}
	}
	return unread
}
