package live

import (
	"cmp"
	"context"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/cache"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// IsApplication reports whether obj is an Argo CD Application.
func IsApplication(obj *unstructured.Unstructured) bool {
	return obj.GroupVersionKind().GroupKind() == appv1.ApplicationSchemaGroupVersionKind.GroupKind()
}

// readDown reads the resources of apps, and then those of their children, a whole level at a time.
func (r Reader) readDown(ctx context.Context, ours ownership, apps []*Application) {
	known := map[cache.ObjectName]*Application{}
	for _, app := range apps {
		known[cache.MetaObjectToName(app)] = app
	}
	for len(apps) > 0 {
		r.readResources(ctx, ours.projects, apps)
		if !r.FollowChildren {
			return
		}
		var next []*Application
		for _, parent := range apps {
			for i, resource := range parent.Resources {
				if resource.Live == nil || !IsApplication(resource.Live) {
					continue
				}
				child, err := newApplication(resource.Live, r.Home.Host)
				if err != nil {
					continue // Its parent is judged by the status that it has.
				}
				name := cache.MetaObjectToName(child)
				// A cluster can have two addresses.
				isAtHome := isSameServer(parent.destination.Host, r.Home.Host) || child.UID != "" && known[name] != nil && known[name].UID == child.UID
				if !isAtHome || !ours.owns(ctx, child) {
					parent.Resources[i].RunBy = parent.InstanceOf(resource.Live)
					continue
				}
				if known[name] == nil {
					known[name], next = child, append(next, child)
				}
				parent.Resources[i].Child = known[name]
			}
		}
		apps = next
	}
}

// InstanceOf returns the Argo CD that runs an Application which was found at app's destination.
func (app *Application) InstanceOf(found *unstructured.Unstructured) *Instance {
	namespace, _, _ := unstructured.NestedString(found.Object, "status", "controllerNamespace")
	return &Instance{app.destination, cmp.Or(namespace, found.GetNamespace())}
}

// WithDescendants returns apps and all the children below them, each once. But for cycles, a child comes before its parents.
func WithDescendants(apps ...*Application) (all []*Application) {
	seen := map[*Application]bool{}
	var visit func(*Application)
	visit = func(app *Application) {
		if app == nil || seen[app] {
			return
		}
		seen[app] = true
		for _, r := range app.Resources {
			visit(r.Child)
		}
		all = append(all, app)
	}
	for _, app := range apps {
		visit(app)
	}
	return all
}

// Manifests has Applications by the objects that they were read from.
type Manifests map[*unstructured.Unstructured]*Application

// Among returns the Applications among objs that list resources, with objs in place of their destinations.
func Among(objs []*unstructured.Unstructured) Manifests {
	apps, byKey := Manifests{}, map[kube.ResourceKey]*unstructured.Unstructured{}
	for _, obj := range objs {
		if byKey[kube.GetResourceKey(obj)] = obj; !IsApplication(obj) {
			continue
		}
		if app, err := newApplication(obj, ""); err == nil && len(app.Resources) > 0 {
			apps[obj] = app
		}
	}
	for _, app := range apps {
		for i := range app.Resources {
			r := &app.Resources[i]
			if r.Live = byKey[kube.NewResourceKey(r.Group, r.Kind, r.Namespace, r.Name)]; r.Live == nil {
				r.NotRead, r.Withheld = "it is not among the files", true
			}
			r.Child = apps[r.Live]
		}
	}
	return apps
}
