package settings

import (
	"cmp"
	"strings"
)

// release is a HelmRelease, or a patch of one.
type release struct {
	cursor
	owner *cursor
}

// otherValues returns what gives a chart values beside those written inline, in an Application or in a kustomization.
func otherValues(helm cursor) (names []string) {
	for _, file := range append(helm.items("valueFiles", "additionalValuesFiles"), helm.at("valuesFile")) {
		if file.text() != "" {
			names = append(names, file.text())
		}
	}
	for _, parameter := range helm.items("parameters", "fileParameters") {
		if name := parameter.get("name"); strings.Contains(name, "customizations") || strings.Contains(name, "health") {
			names = append(names, "the parameter "+name)
		}
	}
	return names
}

// followValuesFrom makes layers of a HelmRelease from the values that it takes from elsewhere in the file.
func (s *search) followValuesFrom(r release) {
	sources := r.at("spec").items("valuesFrom")
	for at, source := range sources {
		name, key := source.get("name"), cmp.Or(source.get("valuesKey"), "values.yaml")
		text := s.holders[name].at(key)
		if text.value == nil || source.has("targetPath") {
			s.unread[r.owner] = append(s.unread[r.owner], key+" of "+cmp.Or(source.get("kind"), "ConfigMap")+" "+name)
			continue
		}
		s.visitText(text, scope{holder: name})
		for i, c := range s.candidates {
			if outer := c.home.doc.outer; outer != nil && outer.id() == text.id() {
				s.candidates[i].owner, s.candidates[i].order, s.candidates[i].unused = r.owner, at-len(sources), false
				s.candidates[i].isApart = true
			} else if c.holder == name && c.order == 0 {
				s.candidates[i].unused = true // Another key of the same object.
			}
		}
	}
}
