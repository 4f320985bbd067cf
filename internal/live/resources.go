package live

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	// parallelLists bounds the requests that one cluster has at a time.
	parallelLists = 8
	// fewNamespaces are listed one by one. More are listed in one request, with the rest of the cluster.
	fewNamespaces = 4
)

// readResources reads all destinations at once, so that a slow one holds up no other.
func (r Reader) readResources(ctx context.Context, home *cluster, apps []*Application) {
	byDestination := map[string][]*Application{}
	for _, app := range apps {
		if to := cmp.Or(app.Spec.Destination.Server, app.Spec.Destination.Name); len(app.Resources) > 0 {
			byDestination[to] = append(byDestination[to], app)
		}
	}
	var mu sync.Mutex
	done, total := 0, 0
	advance := func(listed, added int) {
		mu.Lock()
		defer mu.Unlock()
		done, total = done+listed, total+added
		r.Progress(done, total)
	}
	var destinations sync.WaitGroup
	for to, apps := range byDestination {
		kinds := map[schema.GroupVersionKind][]*Resource{}
		for _, app := range apps {
			for i, resource := range app.Resources {
				kinds[resource.GroupVersionKind()] = append(kinds[resource.GroupVersionKind()], &app.Resources[i])
			}
		}
		advance(0, len(kinds))
		destinations.Go(func() {
			c, err := r.reach(ctx, home, to)
			if err != nil {
				giveUp(apps, err)
				advance(len(kinds), 0)
				return
			}
			var lists errgroup.Group
			lists.SetLimit(parallelLists)
			for gvk, resources := range kinds {
				lists.Go(func() error {
					c.readKind(ctx, gvk, resources)
					advance(1, 0)
					return nil
				})
			}
			_ = lists.Wait() // Failures are kept with the resources.
		})
	}
	destinations.Wait()
}

func giveUp(apps []*Application, err error) {
	for _, app := range apps {
		app.NotRead = err.Error()
		for i := range app.Resources {
			app.Resources[i].NotRead = app.NotRead
		}
	}
}

// readKind gives each of the resources its live object, or the reason why it was not read.
func (c *cluster) readKind(ctx context.Context, gvk schema.GroupVersionKind, resources []*Resource) {
	served, err := kube.ServerResourceForGroupVersionKind(c.discovery, gvk, "list")
	if err != nil {
		for _, r := range resources {
			if !apierrors.IsNotFound(err) {
				r.NotRead = err.Error()
			} else if r.Status != appv1.SyncStatusCodeOutOfSync { // Otherwise it is yet to be created, as is its CRD.
				r.NotRead = fmt.Sprintf("the cluster does not serve %s in %s", gvk.Kind, gvk.GroupVersion())
			}
		}
		return
	}

	wanted, byNamespace := map[cache.ObjectName]bool{}, map[string][]*Resource{}
	liveName := func(r *Resource) cache.ObjectName {
		if !served.Namespaced {
			return cache.NewObjectName(metav1.NamespaceNone, r.Name)
		}
		return cache.NewObjectName(r.Namespace, r.Name)
	}
	for _, r := range resources {
		name := liveName(r)
		wanted[name], byNamespace[name.Namespace] = true, append(byNamespace[name.Namespace], r)
	}
	read := func(namespace string, resources []*Resource) (isForbidden bool) {
		found, err := c.list(ctx, gvk.GroupVersion().WithResource(served.Name), namespace, func(name cache.ObjectName) bool { return wanted[name] })
		for _, r := range resources {
			if r.Live, r.NotRead = found[liveName(r)], ""; r.Live == nil && err != nil {
				r.NotRead = err.Error()
			}
		}
		return apierrors.IsForbidden(err)
	}
	// RBAC may allow the namespaces, and not the whole cluster.
	if len(byNamespace) <= fewNamespaces || read(metav1.NamespaceAll, resources) {
		for namespace, resources := range byNamespace {
			read(namespace, resources)
		}
	}
}

type objects map[cache.ObjectName]*unstructured.Unstructured

// list returns the wanted objects, and with an error those that it has found so far. Unlike the pager's List, it does
// not hold the others, which may be every Secret of the cluster.
func (c *cluster) list(ctx context.Context, resource schema.GroupVersionResource, namespace string, isWanted func(cache.ObjectName) bool) (objects, error) {
	found := objects{}
	keep := func(item runtime.Object) error {
		if obj := item.(*unstructured.Unstructured); isWanted(cache.MetaObjectToName(obj)) {
			found[cache.MetaObjectToName(obj)] = obj
		}
		return nil
	}
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
		return c.client.Resource(resource).Namespace(namespace).List(ctx, options)
	})
	err := pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, keep)
	if apierrors.IsResourceExpired(err) {
		clear(found)
		pages.PageSize = 0 // A list in one piece cannot expire.
		err = pages.EachListItemWithAlloc(ctx, metav1.ListOptions{}, keep)
	}
	return found, err
}
