package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

var (
	crd = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	xrd = schema.GroupKind{Group: "apiextensions.crossplane.io", Kind: "CompositeResourceDefinition"}
)

// InUse is the set of kinds that a user has. The value is true if Crossplane reconciles the kind.
type InUse map[schema.GroupKind]bool

// Add records the kind of obj, and the kinds that it defines if it is a CRD or a Crossplane XRD.
func (u InUse) Add(obj *unstructured.Unstructured) {
	gk := obj.GroupVersionKind().GroupKind()
	u.add(gk, healthmatch.IsComposite(obj))
	if gk != crd && gk != xrd {
		return
	}
	group, _, _ := unstructured.NestedString(obj.Object, "spec", "group")
	for _, names := range []string{"names", "claimNames"} {
		kind, _, _ := unstructured.NestedString(obj.Object, "spec", names, "kind")
		categories, _, _ := unstructured.NestedStringSlice(obj.Object, "spec", names, "categories")
		if group != "" && kind != "" {
			u.add(schema.GroupKind{Group: group, Kind: kind}, gk == xrd || isCrossplane(categories))
		}
	}
}

// Discover records the kinds that a cluster serves. A group that does not answer gives a
// *discovery.ErrGroupDiscoveryFailed, and the other groups are recorded all the same.
func (u InUse) Discover(client discovery.DiscoveryInterface) error {
	_, lists, err := client.ServerGroupsAndResources()
	for _, list := range lists {
		group := schema.FromAPIVersionAndKind(list.GroupVersion, "").Group
		for _, resource := range list.APIResources {
			// Argo CD sees only what it can list, which leaves out reviews and subresources.
			if slices.Contains(resource.Verbs, "list") && !strings.Contains(resource.Name, "/") {
				u.add(schema.GroupKind{Group: group, Kind: resource.Kind}, isCrossplane(resource.Categories))
			}
		}
	}
	if err != nil {
		return fmt.Errorf("cannot list the cluster's kinds: %w", err)
	}
	return nil
}

// each visits the kinds in order, each by its exact key, with the check that judges it.
func (u InUse) each(checks *healthcheck.Checks, visit func(name string, check healthmatch.Check)) error {
	for _, gk := range slices.SortedFunc(maps.Keys(u), keys.CompareKinds) {
		name := keys.Name(gk)
		if !keys.IsExact(name) || keys.ParseName(name) != gk {
			return fmt.Errorf("%q is not a valid kind, and as a key it would match others", name)
		}
		visit(name, checks.CheckFor(u.sample(gk)))
	}
	return nil
}

// sample returns a made-up resource that gets the same check as the real ones of its kind.
func (u InUse) sample(gk schema.GroupKind) *unstructured.Unstructured {
	obj := keys.NewResource(gk)
	if u[gk] {
		obj.SetFinalizers([]string{"composite.apiextensions.crossplane.io"})
	}
	return obj
}

func (u InUse) add(gk schema.GroupKind, crossplane bool) {
	u[gk] = u[gk] || crossplane
}

// isCrossplane knows the categories that Crossplane gives to the CRDs of composites, claims and managed resources.
func isCrossplane(categories []string) bool {
	has := func(category string) bool { return slices.Contains(categories, category) }
	return has("composite") || has("claim") || has("crossplane") && has("managed")
}
