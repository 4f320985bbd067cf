package settings

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
)

// dataFields are where each kind of object keeps values as text.
var dataFields = map[string]string{"ConfigMap": "data", "Secret": "stringData"}

// heldText returns the text under a key of a ConfigMap or a Secret. It has no value if that cannot be read.
func heldText(holder cursor, key string) cursor {
	text, encoded := holder.at(dataFields[holder.get("kind")], key), holder.at("data", key)
	if text.value != nil || encoded.text() == "" {
		return text
	}
	decoded, err := base64.StdEncoding.DecodeString(encoded.text())
	if err != nil {
		return text // It may be encrypted.
	}
	encoded.value, encoded.isDecoded = string(decoded), true
	return encoded
}

// release is a HelmRelease, or a patch of one.
type release struct {
	cursor
	owner *owner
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

// followValuesFrom makes the first layers of each HelmRelease from the values that it takes from elsewhere in the file.
// One with a targetPath beats the inline values, and so comes last.
func (s *search) followValuesFrom() {
	var layers, targeted []candidate
	var unread []string
	followed := map[cursorID]bool{}
	for _, r := range slices.Backward(s.releases) {
		for _, source := range slices.Backward(r.at("spec").items("valuesFrom")) {
			kind, name, key := cmp.Or(source.get("kind"), "ConfigMap"), source.get("name"), cmp.Or(source.get("valuesKey"), "values.yaml")
			var text cursor
			for _, holder := range s.holders[name] {
				followed[holder.at("data").id()], followed[holder.at("stringData").id()] = true, true
				if holder.get("kind") == kind && mayShareNamespace(holder, r.cursor) {
					text = heldText(holder, key)
				}
			}
			target, isTargeted := parseTarget(source.get("targetPath")), source.get("targetPath") != ""
			if isTargeted && target == nil {
				continue
			}
			if text.value == nil {
				r.owner.unread = append(r.owner.unread, key+" of "+kind+" "+name)
				continue
			}
			if isTargeted {
				targeted = append(targeted, candidate{part: target.part(r.cursor, source, text), rank: rankSource, owner: r.owner})
				continue
			}
			s.visitText(text, scope{})
			for _, c := range slices.Backward(s.candidates) {
				if outer := c.home.doc.outer; outer != nil && outer.id() == text.id() && !followed[text.id()] {
					if c.owner = r.owner; c.field == fieldConfigsCM {
						c.field = fieldValuesFrom
					}
					layers = append(layers, c)
				}
			}
			followed[text.id()] = true
		}
		unread = append(unread, r.owner.unread...)
	}
	slices.Reverse(layers)
	slices.Reverse(targeted)
	// Nothing else in objects of those names is used.
	s.candidates = slices.Concat(layers, slices.DeleteFunc(s.candidates, func(c candidate) bool {
		return c.home.doc.outer != nil && followed[c.home.doc.outer.parent().id()]
	}), targeted)
	if len(s.candidates) == 0 {
		s.unread = append(s.unread, unread...)
	}
}

// mayShareNamespace allows that an object which states no namespace is in any.
func mayShareNamespace(a, b cursor) bool {
	first, second := a.get("metadata", "namespace"), b.get("metadata", "namespace")
	return first == "" || second == "" || first == second
}
