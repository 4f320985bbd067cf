package settings

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/argoproj/argo-cd/v3/common"
)

var configMapKind = resid.Gvk{Version: "v1", Kind: "ConfigMap"}

// object is what a patch can select a resource of a kustomization by.
type object struct {
	// ids are those that it has had, as prefixes, suffixes and namespaces were set. The first is as it is written.
	ids                 []resid.ResId
	labels, annotations labels.Set
	// owner is that of its settings. It is nil for argocd-cm, which has the kustomization's.
	owner *cursor
	// isStandIn says that it is the argocd-cm which a base that was not read may have.
	isStandIn bool
}

func newObject(gvk resid.Gvk, metadata cursor) *object {
	id := resid.NewResIdWithNamespace(gvk, metadata.get("name"), metadata.get("namespace"))
	o := &object{ids: []resid.ResId{id}, labels: labels.Set{}, annotations: labels.Set{}}
	o.relabel(metadata.at("labels"), metadata.at("annotations"))
	return o
}

// standIn returns argocd-cm as Argo CD's manifests have it.
func standIn() *object {
	id := resid.NewResId(configMapKind, common.ArgoCDConfigMapName)
	named := labels.Set{"app.kubernetes.io/name": common.ArgoCDConfigMapName}
	return &object{ids: []resid.ResId{id}, labels: labels.Merge(named, PartOf), annotations: labels.Set{}, isStandIn: true}
}

// withOneArgoCDConfigMap adds a stand-in if one is wanted. It drops those that another base has made needless.
func withOneArgoCDConfigMap(objects []*object, wantsStandIn bool) []*object {
	if wantsStandIn {
		objects = append(objects, standIn())
	}
	hasOne := slices.ContainsFunc(objects, (*object).isRealArgoCDConfigMap)
	return slices.DeleteFunc(objects, func(o *object) bool {
		isNeedless := o.isStandIn && hasOne
		hasOne = hasOne || o.isStandIn
		return isNeedless
	})
}

func (o *object) isArgoCDConfigMap() bool {
	return o.ids[0].Kind == configMapKind.Kind && o.ids[0].Name == common.ArgoCDConfigMapName
}

func (o *object) isRealArgoCDConfigMap() bool {
	return o.isArgoCDConfigMap() && !o.isStandIn
}

func (o *object) wasCalled(name string) bool {
	return slices.ContainsFunc(o.ids, func(id resid.ResId) bool { return id.Name == name })
}

func (o *object) relabel(labels, annotations cursor) {
	for name, value := range labels.fields() {
		o.labels[name] = fmt.Sprint(value)
	}
	for name, value := range annotations.fields() {
		o.annotations[name] = fmt.Sprint(value)
	}
}

// transform does what a kustomization does to all its objects.
func (o *object) transform(k cursor) {
	id := o.ids[len(o.ids)-1]
	id.Name, id.Namespace = k.get("namePrefix")+id.Name+k.get("nameSuffix"), cmp.Or(k.get("namespace"), id.Namespace)
	o.ids = append(o.ids, id)
	o.relabel(k.at("commonLabels"), k.at("commonAnnotations"))
	for _, item := range k.items("labels") {
		o.relabel(item.at("pairs"), cursor{})
	}
}

// selected returns the objects that a patch's target stands for.
func selected(objects []*object, target types.Selector) ([]*object, error) {
	patterns, err := types.NewSelectorRegex(&target)
	byLabel, labelErr := labels.Parse(target.LabelSelector)
	byAnnotation, annotationErr := labels.Parse(target.AnnotationSelector)
	if err := errors.Join(err, labelErr, annotationErr); err != nil {
		return nil, err
	}
	var found []*object
	for _, o := range objects {
		hasName := slices.ContainsFunc(o.ids, func(id resid.ResId) bool { return patterns.MatchName(id.Name) })
		// The namespace that a stand-in began with is not known.
		inNamespace := o.isStandIn || slices.ContainsFunc(o.ids, func(id resid.ResId) bool { return patterns.MatchNamespace(id.EffectiveNamespace()) })
		if hasName && inNamespace && patterns.MatchGvk(o.ids[0].Gvk) && byLabel.Matches(o.labels) && byAnnotation.Matches(o.annotations) {
			found = append(found, o)
		}
	}
	return found, nil
}

// targetOf returns the target of a patch. Without one, it is for the object that it names itself, in any namespace.
func targetOf(patch, target cursor) types.Selector {
	if target.value == nil {
		return types.Selector{ResId: resid.NewResId(resid.Gvk{Kind: patch.get("kind")}, patch.get("metadata", "name"))}
	}
	gvk := resid.Gvk{Group: target.get("group"), Version: target.get("version"), Kind: target.get("kind")}
	return types.Selector{
		ResId:         resid.NewResIdWithNamespace(gvk, target.get("name"), target.get("namespace")),
		LabelSelector: target.get("labelSelector"), AnnotationSelector: target.get("annotationSelector"),
	}
}
