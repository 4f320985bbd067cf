package live

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	// parallelLists bounds the requests that one cluster has at a time.
	parallelLists = 8
	pageSize      = 500
	// fewNamespaces are listed one by one. More are listed in one request, with the rest of the cluster.
	fewNamespaces = 4
	// probeTimeout is what a destination that is down costs.
	probeTimeout = 10 * time.Second
)

type cluster struct {
	client    dynamic.Interface
	discovery *discovery.DiscoveryClient
}

func connect(config *rest.Config) (_ *cluster, err error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // parallelLists is the limit.
	c := &cluster{}
	if c.client, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	c.discovery, err = discovery.NewDiscoveryClientForConfig(config)
	return c, err
}

// byKind are the resources that are wanted from one cluster.
type byKind map[schema.GroupVersionKind][]*Resource

func (r Reader) readResources(ctx context.Context, home *cluster, apps []*Application) {
	wanted, total := map[string]byKind{}, 0
	for _, app := range apps {
		for i, resource := range app.Resources {
			to, gvk := destinationOf(app), resource.GroupVersionKind()
			if wanted[to] == nil {
				wanted[to] = byKind{}
			}
			if wanted[to][gvk] == nil {
				total++
			}
			wanted[to][gvk] = append(wanted[to][gvk], &app.Resources[i])
		}
	}

	var mu sync.Mutex
	done := 0
	advance := func(kinds int) {
		mu.Lock()
		defer mu.Unlock()
		done += kinds
		r.Progress(done, total)
	}
	advance(0)
	var clusters sync.WaitGroup
	for to, kinds := range wanted {
		clusters.Go(func() {
			c, err := r.destination(home, to)
			if err == nil {
				err = c.probe(ctx, to)
			}
			if err != nil {
				giveUp(apps, to, err)
				advance(len(kinds))
				return
			}
			var lists errgroup.Group
			lists.SetLimit(parallelLists)
			for gvk, resources := range kinds {
				lists.Go(func() error {
					c.readKind(ctx, gvk, resources)
					advance(1)
					return nil
				})
			}
			_ = lists.Wait() // Failures are kept with the resources.
		})
	}
	clusters.Wait()
}

func giveUp(apps []*Application, destination string, err error) {
	for _, app := range apps {
		if destinationOf(app) != destination || len(app.Resources) == 0 {
			continue
		}
		app.NotRead = err.Error()
		for i := range app.Resources {
			app.Resources[i].NotRead = app.NotRead
		}
	}
}

func (c *cluster) probe(ctx context.Context, name string) error {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if err := c.discovery.RESTClient().Get().AbsPath("/api").Do(ctx).Error(); err != nil {
		return fmt.Errorf("cannot reach the destination %s: %w", name, err)
	}
	return nil
}

// readKind gives each of the resources its live object, or the reason why it was not read.
func (c *cluster) readKind(ctx context.Context, gvk schema.GroupVersionKind, resources []*Resource) {
	served, err := c.find(gvk)
	if served == nil {
		for _, r := range resources {
			if err != nil {
				r.NotRead = err.Error()
			} else if r.Status != appv1.SyncStatusCodeOutOfSync { // Otherwise it is yet to be created, as is its CRD.
				r.NotRead = fmt.Sprintf("the cluster does not serve %s in %s", gvk.Kind, gvk.GroupVersion())
			}
		}
		return
	}

	named := map[string]map[string][]*Resource{}
	for _, r := range resources {
		namespace := metav1.NamespaceNone
		if served.Namespaced {
			namespace = r.Namespace
		}
		if named[namespace] == nil {
			named[namespace] = map[string][]*Resource{}
		}
		named[namespace][r.Name] = append(named[namespace][r.Name], r)
	}
	list := func(namespace string) error {
		return c.list(ctx, gvk.GroupVersion().WithResource(served.Name), namespace, func(obj *unstructured.Unstructured) {
			for _, r := range named[obj.GetNamespace()][obj.GetName()] {
				r.Live = obj
			}
		})
	}
	if len(named) > fewNamespaces {
		// RBAC may allow the namespaces, and not the whole cluster.
		if err := list(metav1.NamespaceAll); !apierrors.IsForbidden(err) {
			markUnread(resources, err)
			return
		}
	}
	for namespace, names := range named {
		markUnread(slices.Concat(slices.Collect(maps.Values(names))...), list(namespace))
	}
}

func markUnread(resources []*Resource, err error) {
	for _, r := range resources {
		if err != nil && r.Live == nil {
			r.NotRead = err.Error()
		}
	}
}

// find returns nil if the cluster does not serve the kind.
func (c *cluster) find(gvk schema.GroupVersionKind) (*metav1.APIResource, error) {
	served, err := c.discovery.ServerResourcesForGroupVersion(gvk.GroupVersion().String())
	if apierrors.IsNotFound(err) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot list the kinds of %s: %w", gvk.GroupVersion(), err)
	}
	for _, resource := range served.APIResources {
		if resource.Kind == gvk.Kind && !strings.Contains(resource.Name, "/") {
			return &resource, nil
		}
	}
	return nil, nil
}

// list visits copies of the items, so that one that is kept does not keep its whole page.
func (c *cluster) list(ctx context.Context, resource schema.GroupVersionResource, namespace string, visit func(*unstructured.Unstructured)) error {
	options := metav1.ListOptions{Limit: pageSize}
	for {
		page, err := c.client.Resource(resource).Namespace(namespace).List(ctx, options)
		if err != nil {
			return err
		}
		for _, item := range page.Items {
			visit(&item)
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return nil
		}
	}
}
