package live

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/tools/cache"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	// parallelLists bounds the requests that one cluster has at a time.
	parallelLists = 8
	// fewNamespaces are listed one by one. More are listed in one request, with the rest of the cluster.
	fewNamespaces = 4
)

var crossplaneCategories = sets.New("composite", "claim", "managed")

// readResources reads all destinations at once, so that a slow one holds up no other.
func (r Reader) readResources(ctx context.Context, projects *projects, apps []*Application) {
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
			c, err := r.reach(ctx, projects.home, to)
			if err != nil {
				giveUp(apps, err)
				advance(len(kinds), 0)
				return
			}
			for _, app := range apps {
				app.destination = c.config
				app.Neighbours = func(data map[string]string) healthcheck.Neighbours { return r.neighbours(ctx, app, c, projects, data) }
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
		r.OfCrossplane = slices.ContainsFunc(served.Categories, crossplaneCategories.Has)
		name := liveName(r)
		wanted[name], byNamespace[name.Namespace] = true, append(byNamespace[name.Namespace], r)
	}
	read := func(namespace string, resources []*Resource) (isForbidden bool) {
		found := c.list(ctx, place{gvk.GroupVersion().WithResource(served.Name), namespace}, wish{now: func(name cache.ObjectName) bool { return wanted[name] }})
		for _, r := range resources {
			if r.Live, r.NotRead, r.Withheld = found.decoded[liveName(r)], "", false; r.Live == nil && found.err != nil {
				r.NotRead, r.Withheld = found.err.Error(), apierrors.IsForbidden(found.err)
			}
		}
		return apierrors.IsForbidden(found.err)
	}
	// RBAC may allow the namespaces, and not the whole cluster.
	if len(byNamespace) <= fewNamespaces || read(metav1.NamespaceAll, resources) {
		for namespace, resources := range byNamespace {
			read(namespace, resources)
		}
	}
}
