// Package kinds lists kinds of resources: those that Argo CD knows of, and those that a user has.
package kinds

import (
	"cmp"
	"io/fs"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var (
	crd = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	// unlisted are in neither client-go's scheme nor the directories of the built-in scripts.
	unlisted = []schema.GroupKind{
		crd,
		{Group: "apiregistration.k8s.io", Kind: "APIService"},
		{Group: "argoproj.io", Kind: "Application"},
		{Group: "argoproj.io", Kind: "AppProject"},
		{Group: "argoproj.io", Kind: "Workflow"},
	}
)

// Known returns Kubernetes' own kinds and those with a built-in check, sorted. The result must not be modified.
var Known = sync.OnceValue(func() []schema.GroupKind {
	known := slices.Clone(unlisted)
	for gvk, typ := range scheme.Scheme.AllKnownTypes() {
		if reflect.PointerTo(typ).Implements(reflect.TypeFor[metav1.Object]()) {
			known = append(known, gvk.GroupKind())
		}
	}
	for _, dir := range builtinDirs() {
		if !strings.Contains(dir, "_") {
			known = append(known, Parse(dir))
		}
	}
	slices.SortFunc(known, Compare)
	return slices.Compact(known)
})

// IsClosed reports whether a group is one of Kubernetes' own that has no dot. No CRD can add a kind to those.
func IsClosed(group string) bool {
	return group != "" && !strings.Contains(group, ".") && scheme.Scheme.IsGroupRegistered(group)
}

// IsRetired reports whether client-go or a built-in script still knows a group that clusters no longer serve.
func IsRetired(group string) bool {
	return group == "extensions" || group == "stacks.crossplane.io"
}

// BuiltinWildcards returns the keys that the wildcard built-in scripts amount to, such as *.upbound.io/*.
var BuiltinWildcards = sync.OnceValue(func() []string {
	var keys []string
	for _, dir := range builtinDirs() {
		if strings.Contains(dir, "_") {
			keys = append(keys, BuiltinKey(dir))
		}
	}
	return keys
})

// BuiltinKey returns the key that matches what the directory of a built-in script does.
func BuiltinKey(dir string) string {
	return strings.ReplaceAll(dir, "_", "*")
}

var builtinDirs = sync.OnceValue(func() []string {
	scripts, _ := fs.Glob(resource_customizations.Embedded, "*/*/health.lua") // The pattern is valid.
	for i, script := range scripts {
		scripts[i] = path.Dir(script)
	}
	return scripts
})

// Name returns group/Kind, or the bare Kind in the core group: the exact key of a kind.
func Name(gk schema.GroupKind) string {
	return lua.GetConfigMapKey(gk.WithVersion(""))
}

// Parse is the inverse of Name.
func Parse(name string) schema.GroupKind {
	if group, kind, ok := strings.Cut(name, "/"); ok {
		return schema.GroupKind{Group: group, Kind: kind}
	}
	return schema.GroupKind{Kind: name}
}

// Compare orders kinds by group, and then by kind.
func Compare(a, b schema.GroupKind) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind))
}

// New returns a resource as it is just after its creation, with an empty spec and no status.
func New(gk schema.GroupKind) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": gk.WithVersion("v1").GroupVersion().String(),
		"kind":       gk.Kind,
		"metadata":   map[string]any{"name": "example", "namespace": "default", "generation": int64(1), "creationTimestamp": "2025-01-01T00:00:00Z"},
		"spec":       map[string]any{},
	}}
}
