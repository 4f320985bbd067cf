package neighbours

import (
	"regexp"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The cluster cache takes a StatefulSet for the owner of the claims named TEMPLATE-STATEFULSET-N, with no reference.
// A stem is such a name without its number.

var (
	// StatefulSetKind owns claims by their names.
	StatefulSetKind = schema.GroupKind{Group: "apps", Kind: kube.StatefulSetKind}

	claimKind = schema.GroupKind{Kind: kube.PersistentVolumeClaimKind}
	numbered  = regexp.MustCompile(`^(.+)-\d+$`)
)

// StemOf is empty unless key is a claim that a StatefulSet may own.
func StemOf(key kube.ResourceKey) string {
	if key.GroupKind() != claimKind {
		return ""
	}
	if parts := numbered.FindStringSubmatch(key.Name); parts != nil {
		return parts[1]
	}
	return ""
}

// StemsOwnedBy has none unless obj is a StatefulSet.
func StemsOwnedBy(obj *unstructured.Unstructured) (stems []string) {
	if obj.GroupVersionKind().GroupKind() != StatefulSetKind {
		return nil
	}
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, "spec", "volumeClaimTemplates")
	templates, _ := value.([]any)
	for _, template := range templates {
		fields, _ := template.(map[string]any)
		name, _, _ := unstructured.NestedString(fields, "metadata", "name")
		stems = append(stems, name+"-"+obj.GetName())
	}
	return stems
}
