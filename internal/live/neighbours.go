package live

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/cache"

	"argocd-health/internal/keys"
	"argocd-health/internal/neighbours"
	"argocd-health/util/lua/healthcheck"
)

var errForbidden = errors.New("you may not read them")

// secretKind is not searched: a Secret has no health, and nobody expects a look at health to read all of them.
var secretKind = schema.GroupKind{Kind: kube.SecretKind}

// neighbourhood stands in for the controller's cluster cache. It reads nothing until it is asked.
type neighbourhood struct {
	ctx     context.Context
	cluster *cluster
	// scope gives nil if it is not known.
	scope   func() *scope
	unknown func(what string, why error)
	// searched has, by the namespace of an owner, the lists that can hold what it owns.
	searched map[string][]kindListing
}

type kindListing struct {
	kind schema.GroupKind
	*listing
}

// servedKind is a kind that the controller can watch, in its preferred version.
type servedKind struct {
	resource     schema.GroupVersionResource
	isNamespaced bool
}

func (r Reader) neighbours(ctx context.Context, app *Application, c *cluster, projects *projects, data map[string]string) *neighbourhood {
	scope := sync.OnceValue(func() *scope {
		s, err := projects.scopeOf(ctx, app, r.identify(app.Spec.Destination, c), data)
		if err != nil {
			r.Unknown("those of the Application "+app.Name, err)
		}
		return s
	})
	return &neighbourhood{ctx: ctx, cluster: c, scope: scope, unknown: r.Unknown, searched: map[string][]kindListing{}}
}

func (n *neighbourhood) Get(key kube.ResourceKey) *healthcheck.Neighbour {
	scope := n.scope()
	if scope == nil || !scope.covers(key.GroupKind(), key.Namespace != "") || !scope.permits(key) {
		return nil
	}
	served, ok := n.kinds()[key.GroupKind()]
	if !ok || served.isNamespaced != (key.Namespace != "") {
		return nil
	}
	return n.find(key, n.cluster.listed(n.ctx, place{served.resource, key.Namespace}, wish{anyLater: true}))
}

func (n *neighbourhood) Children(parent kube.ResourceKey) (children []healthcheck.Neighbour) {
	if n.scope() == nil {
		return nil
	}
	lists := n.search(parent.Namespace)
	var uid types.UID
	if i := slices.IndexFunc(lists, func(l kindListing) bool { return l.kind == parent.GroupKind() }); i >= 0 {
		uid = lists[i].uids[cache.NewObjectName(parent.Namespace, parent.Name)]
	}
	names := n.namesOf(parent)
	for _, l := range lists {
		var refs []reference
		for _, name := range names {
			refs = append(refs, l.references[name]...)
		}
		for _, ref := range refs {
			key := kube.NewResourceKey(l.kind.Group, l.kind.Kind, ref.from.Namespace, ref.from.Name)
			// Another uid is that of an earlier owner with the same name.
			if parent.Namespace != "" && key.Namespace != parent.Namespace || uid != "" && ref.uid != "" && ref.uid != uid || !n.scope().permits(key) {
				continue
			}
			if child := n.find(key, l.listing); child != nil {
				children = append(children, *child)
			}
		}
	}
	return children
}

// namesOf returns each way in which a listing can know an owner.
func (n *neighbourhood) namesOf(key kube.ResourceKey) []owner {
	names := []owner{{kind: key.GroupKind(), name: key.Name}}
	if key.GroupKind() != neighbours.StatefulSetKind {
		return names
	}
	if found := n.Get(key); found != nil && found.Object != nil {
		for _, stem := range neighbours.StemsOwnedBy(found.Object) {
			names = append(names, owner{stem: stem})
		}
	}
	return names
}

// find looks for key in a listing that covers it.
func (n *neighbourhood) find(key kube.ResourceKey, l *listing) *healthcheck.Neighbour {
	obj, err := n.cluster.object(n.ctx, l, cache.NewObjectName(key.Namespace, key.Name))
	switch selector := n.scope().selector(key.GroupKind()); {
	case err != nil:
		n.cannotRead(key.GroupKind(), err)
	case obj != nil && selector.Matches(labels.Set(obj.GetLabels())):
		return new(healthcheck.NeighbourOf(obj))
	// A cache that holds only some resources of a kind cannot tell that one is missing.
	case obj == nil && selector.Empty():
		return healthcheck.Missing(key)
	}
	return nil
}

// search lists every kind, since nothing says which an owner has made. One with no namespace can own resources in any.
func (n *neighbourhood) search(namespace string) []kindListing {
	if lists, ok := n.searched[namespace]; ok {
		return lists
	}
	var lists []kindListing
	kinds := n.kinds()
	for _, gk := range slices.SortedFunc(maps.Keys(kinds), func(a, b schema.GroupKind) int { return strings.Compare(a.String(), b.String()) }) {
		if isNamespaced := kinds[gk].isNamespaced; (isNamespaced || namespace == metav1.NamespaceNone) && gk != secretKind && n.scope().covers(gk, isNamespaced) {
			lists = append(lists, kindListing{kind: gk})
		}
	}
	var requests errgroup.Group
	requests.SetLimit(parallelLists)
	for i, l := range lists {
		requests.Go(func() error {
			lists[i].listing = n.cluster.listed(n.ctx, place{kinds[l.kind].resource, namespace}, wish{})
			return nil
		})
	}
	_ = requests.Wait() // Failures are kept with the listings.
	for _, l := range lists {
		if l.err != nil {
			n.cannotRead(l.kind, l.err)
		}
	}
	n.searched[namespace] = lists
	return lists
}

// kinds asks a cluster once.
func (n *neighbourhood) kinds() map[schema.GroupKind]servedKind {
	c := n.cluster
	if c.kinds != nil {
		return c.kinds
	}
	c.kinds = map[schema.GroupKind]servedKind{}
	lists, err := c.discovery.ServerPreferredResources()
	if err != nil {
		n.unknown("some kinds", err)
	}
	for _, list := range discovery.FilteredBy(discovery.SupportsAllVerbs{Verbs: []string{"list", "watch"}}, lists) {
		for _, r := range list.APIResources {
			gvk := schema.FromAPIVersionAndKind(list.GroupVersion, r.Kind)
			c.kinds[gvk.GroupKind()] = servedKind{gvk.GroupVersion().WithResource(r.Name), r.Namespaced}
		}
	}
	return c.kinds
}

func (n *neighbourhood) cannotRead(gk schema.GroupKind, err error) {
	// Its text names the kind and the namespace, so each would get a note of its own.
	if apierrors.IsForbidden(err) {
		err = errForbidden
	}
	n.unknown(keys.Name(gk), err)
}
