package keys

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argoproj/argo-cd/v3/util/lua"
)

// unlisted are in neither client-go's scheme nor the directories of the built-in scripts.
var unlisted = []schema.GroupKind{
	{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"},
	{Group: "apiregistration.k8s.io", Kind: "APIService"},
	{Group: "argoproj.io", Kind: "Application"},
	{Group: "argoproj.io", Kind: "AppProject"},
	{Group: "argoproj.io", Kind: "Workflow"},
}

// KnownKinds returns Kubernetes' own kinds and those with a built-in check, sorted. The result must not be modified.
var KnownKinds = sync.OnceValue(func() []schema.GroupKind {
	known := slices.Clone(unlisted)
	for gvk, typ := range scheme.Scheme.AllKnownTypes() {
		if reflect.PointerTo(typ).Implements(reflect.TypeFor[metav1.Object]()) {
			known = append(known, gvk.GroupKind())
		}
	}
	for _, dir := range builtinDirs() {
		if !strings.Contains(dir, "_") {
			known = append(known, ParseName(dir))
		}
	}
	slices.SortFunc(known, CompareKinds)
	return slices.Compact(known)
})

// IsClosedGroup reports whether a group is one of Kubernetes' own that has no dot. No CRD can add a kind to those.
func IsClosedGroup(group string) bool {
	return group != "" && !strings.Contains(group, ".") && scheme.Scheme.IsGroupRegistered(group)
}

// IsRetiredGroup reports whether client-go or a built-in script still knows a group that clusters no longer serve.
func IsRetiredGroup(group string) bool {
	return group == "extensions" || group == "stacks.crossplane.io"
}

// Name returns group/Kind, or the bare Kind in the core group: the exact key of a kind.
func Name(gk schema.GroupKind) string {
	return lua.GetConfigMapKey(gk.WithVersion(""))
}

// ParseName is the inverse of Name.
func ParseName(name string) schema.GroupKind {
	if group, kind, ok := strings.Cut(name, "/"); ok {
		return schema.GroupKind{Group: group, Kind: kind}
	}
	return schema.GroupKind{Kind: name}
}

// CompareKinds orders kinds by group, and then by kind.
func CompareKinds(a, b schema.GroupKind) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
}

// NewResource returns a resource as it is just after its creation, with an empty spec and no status.
func NewResource(gk schema.GroupKind) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": gk.WithVersion("v1").GroupVersion().String(),
		"kind":       gk.Kind,
		"metadata":   map[string]any{"name": "example", "namespace": "default", "generation": int64(1), "creationTimestamp": "2025-01-01T00:00:00Z"},
		"spec":       map[string]any{},
	}}
}
