package live

import (
	"context"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"

	"argocd-health/internal/neighbours"
)

// place is what one list covers. The empty namespace stands for the whole cluster.
type place struct {
	resource  schema.GroupVersionResource
	namespace string
}

// owner is what an ownerReference names. It is in the namespace of what it owns, or in none.
type owner struct {
	kind schema.GroupKind
	name string
	// stem is set in place of those, for the StatefulSet that owns a claim by its name.
	stem string
}

// reference is an ownerReference of the object named from.
type reference struct {
	from cache.ObjectName
	uid  types.UID
}

type objects map[cache.ObjectName]*unstructured.Unstructured

// listing is the answer to one list. It does not hold all objects, which may be every Secret of the cluster.
type listing struct {
	place
	// uids has every object, decoded those that were wanted, and encoded the JSON of those that may be.
	uids       map[cache.ObjectName]types.UID
	decoded    objects
	encoded    map[cache.ObjectName][]byte
	references map[owner][]reference
	// err ended the list. The fields above have what was found until then.
	err error
}

// wish says which objects of a list to hold.
type wish struct {
	now func(cache.ObjectName) bool
	// anyLater holds all the others too, and not only those that have an owner.
	anyLater bool
}

// list asks the cluster, and keeps the answer for listed.
func (c *cluster) list(ctx context.Context, at place, wanted wish) *listing {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.client.Resource(at.resource).Namespace(at.namespace).List(ctx, options)
	})
	read := func() *listing {
		l := &listing{
			place: at, uids: map[cache.ObjectName]types.UID{}, references: map[owner][]reference{},
			decoded: objects{}, encoded: map[cache.ObjectName][]byte{},
		}
		l.err = pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, func(item runtime.Object) error {
			return l.add(item.(*unstructured.Unstructured), wanted)
		})
		return l
	}
	found := read()
	if apierrors.IsResourceExpired(found.err) || apierrors.IsGone(found.err) {
		pages.PageSize = 0 // A list in one piece cannot expire.
		found = read()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.listings[at.resource] == nil {
		c.listings[at.resource] = map[string]*listing{}
	}
	c.listings[at.resource][at.namespace] = found
	return found
}

// listed returns a listing that covers a place. It asks the cluster only for what it has never asked.
func (c *cluster) listed(ctx context.Context, at place, wanted wish) *listing {
	c.mu.Lock()
	made := c.listings[at.resource]
	exact, whole, count := made[at.namespace], made[metav1.NamespaceAll], len(made)
	c.mu.Unlock()
	if exact != nil && exact.err == nil {
		return exact
	}
	if whole == nil && count >= fewNamespaces {
		whole = c.list(ctx, place{at.resource, metav1.NamespaceAll}, wanted)
	}
	switch {
	// RBAC may allow the namespace, and not the whole cluster. No other error is worth a request for each namespace.
	case whole != nil && (at.namespace == metav1.NamespaceAll || !apierrors.IsForbidden(whole.err)):
		return whole
	case exact != nil:
		return exact
	}
	return c.list(ctx, at, wanted)
}

func (l *listing) add(obj *unstructured.Unstructured, wanted wish) (err error) {
	name, refs := cache.MetaObjectToName(obj), obj.GetOwnerReferences()
	for _, ref := range refs {
		to := owner{kind: schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind(), name: ref.Name}
		l.references[to] = append(l.references[to], reference{name, ref.UID})
	}
	stem := neighbours.StemOf(kube.GetResourceKey(obj))
	if stem != "" {
		l.references[owner{stem: stem}] = append(l.references[owner{stem: stem}], reference{from: name})
	}
	switch l.uids[name] = obj.GetUID(); {
	case wanted.now != nil && wanted.now(name):
		l.decoded[name] = obj
	case wanted.anyLater || len(refs) > 0 || stem != "":
		l.encoded[name], err = obj.MarshalJSON() // That takes a fraction of the memory.
	}
	return err
}

// object returns nil for one that does not exist. It gets one that the listing has only the name of.
func (c *cluster) object(ctx context.Context, l *listing, name cache.ObjectName) (*unstructured.Unstructured, error) {
	obj, err := l.decoded[name], error(nil)
	switch _, exists := l.uids[name]; {
	case obj != nil:
		return obj, nil
	case !exists:
		return nil, l.err
	case l.encoded[name] != nil:
		obj = &unstructured.Unstructured{}
		err = obj.UnmarshalJSON(l.encoded[name])
	default:
		obj, err = c.client.Resource(l.resource).Namespace(name.Namespace).Get(ctx, name.Name, metav1.GetOptions{})
	}
	switch {
	case apierrors.IsNotFound(err):
		delete(l.uids, name)
		return nil, nil
	case err != nil:
		return nil, err
	}
	l.decoded[name] = obj
	return obj, nil
}
