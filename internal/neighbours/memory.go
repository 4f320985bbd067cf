// Package neighbours gives checks the resources around the one that they judge.
package neighbours

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
)

type memory struct {
	objects  map[kube.ResourceKey]*unstructured.Unstructured
	children map[kube.ResourceKey][]healthcheck.Neighbour
}

// In returns objs as each other's neighbours. Any other resource is unknown. Of two with one name, the last counts.
func In(objs []*unstructured.Unstructured) healthcheck.Neighbours {
	m := &memory{objects: map[kube.ResourceKey]*unstructured.Unstructured{}, children: map[kube.ResourceKey][]healthcheck.Neighbour{}}
	type stem struct{ namespace, text string }
	statefulSets := map[stem]kube.ResourceKey{}
	for _, obj := range objs {
		m.objects[kube.GetResourceKey(obj)] = obj
		for _, text := range StemsOwnedBy(obj) {
			statefulSets[stem{obj.GetNamespace(), text}] = kube.GetResourceKey(obj)
		}
	}
	for _, obj := range objs {
		if m.objects[kube.GetResourceKey(obj)] != obj {
			continue
		}
		if owner, ok := statefulSets[stem{obj.GetNamespace(), StemOf(kube.GetResourceKey(obj))}]; ok {
			m.children[owner] = append(m.children[owner], healthcheck.NeighbourOf(obj))
		}
		for _, ref := range obj.GetOwnerReferences() {
			key := kube.NewResourceKey(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group, ref.Kind, obj.GetNamespace(), ref.Name)
			if m.objects[key] == nil {
				key.Namespace = ""
			}
			// Files often have no uid.
			if owner := m.objects[key]; owner != nil && (ref.UID == "" || owner.GetUID() == "" || ref.UID == owner.GetUID()) {
				m.children[key] = append(m.children[key], healthcheck.NeighbourOf(obj))
			}
		}
	}
	return m
}

func (m *memory) Get(key kube.ResourceKey) *healthcheck.Neighbour {
	if obj := m.objects[key]; obj != nil {
		return new(healthcheck.NeighbourOf(obj))
	}
	return nil
}

func (m *memory) Children(owner kube.ResourceKey) []healthcheck.Neighbour {
	return m.children[owner]
}
