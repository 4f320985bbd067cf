package keys

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// KindOfResource returns the kind of a name such as widgets.example.com, if it is known or one of the keys names it.
func KindOfResource(name string, keys []string) (schema.GroupKind, bool) {
	resource := schema.ParseGroupResource(strings.ToLower(name))
	kinds := slices.Clone(KnownKinds())
	for _, text := range keys {
		if key := Parse(text); key != nil {
			for _, example := range key.Examples {
				if gk := (schema.GroupKind{Group: resource.Group, Kind: example.Kind}); strings.Contains(text, gk.Kind) && Matches(text, gk) {
					kinds = append(kinds, gk)
				}
			}
		}
	}
	for _, gk := range kinds {
		// A CRD may choose any plural, and nearly all choose one of these. kubectl takes the singular too.
		kind := strings.ToLower(gk.Kind)
		forms := []string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies", strings.TrimSuffix(kind, "is") + "es"}
		if gk.Group == resource.Group && slices.Contains(forms, resource.Resource) {
			return gk, true
		}
	}
	return schema.GroupKind{}, false
}
