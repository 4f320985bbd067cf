package healthmatch

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// SourceComposite follows the Go checks. Crossplane's composites and claims live in their authors' own groups, so only the
// object itself can tell what it is.
const SourceComposite Source = "Crossplane composite script"

// CompositeScriptDir holds the built-in script that judges composites.
const CompositeScriptDir = "_.crossplane.io/_"

// IsComposite reports whether Crossplane reconciles obj: as a composite, a claim, or a managed resource of a provider
// with a group of its own. Labels and owners are no evidence, since a composed Deployment has them too.
func IsComposite(obj *unstructured.Unstructured) bool {
	metadata, _ := obj.Object["metadata"].(map[string]any)
	finalizers, _ := metadata["finalizers"].([]any)
	spec, _ := obj.Object["spec"].(map[string]any)
	// Crossplane v2 moved its own fields from spec to spec.crossplane.
	v2, _ := spec["crossplane"].(map[string]any)
	return slices.ContainsFunc(finalizers, isCrossplaneFinalizer) ||
		choosesComposition(spec) || spec["compositeDeletePolicy"] != nil ||
		choosesComposition(v2) || v2["resourceRefs"] != nil
}

func isCrossplaneFinalizer(finalizer any) bool {
	switch finalizer {
	case "composite.apiextensions.crossplane.io", "finalizer.apiextensions.crossplane.io", "finalizer.managedresource.crossplane.io":
		return true
	}
	return false
}

func choosesComposition(fields map[string]any) bool {
	return fields["compositionRef"] != nil || fields["compositionSelector"] != nil ||
		fields["compositionRevisionRef"] != nil || fields["compositionUpdatePolicy"] != nil
}

// MatchObject is Match with the tier of composites.
func (m *Matcher) MatchObject(obj *unstructured.Unstructured) Check {
	winner := m.Match(obj.GroupVersionKind().GroupKind())
	if winner.Source != "" && !winner.IsGeneric() {
		return winner
	}
	return cmp.Or(m.builtins.composite(obj), winner)
}

// ExplainObject is Explain with the tier of composites.
func (m *Matcher) ExplainObject(obj *unstructured.Unstructured) Explanation {
	return m.explain(obj.GroupVersionKind().GroupKind(), m.builtins.composite(obj))
}

func (b *Builtins) composite(obj *unstructured.Unstructured) Check {
	if !IsComposite(obj) || b.scripts[CompositeScriptDir] == "" {
		return Check{}
	}
	return Check{Source: SourceComposite, Key: CompositeScriptDir, Script: b.scripts[CompositeScriptDir], UseOpenLibs: true}
}
