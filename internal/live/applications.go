// Package live reads Applications and their live resources, with the user's kubeconfig. It only ever gets and lists.
package live

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

var applications = appv1.SchemeGroupVersion.WithResource(application.ApplicationPlural)

// Application is an Application with the resources that its status lists.
type Application struct {
	appv1.Application
	// ID tells it from one of the same name in another cluster.
	ID        string
	Resources []Resource
	// NotRead says why none of its resources could be read, or why it is not known which they are.
	NotRead string
	// Neighbours gives the resources that the controller would see beside these, with this data in argocd-cm. It is nil
	// if the destination was not reached. They are read on demand, and are not safe for concurrent use.
	Neighbours func(data map[string]string) healthcheck.Neighbours

	// destination is nil if it was not reached.
	destination *rest.Config
}

// Resource is an entry of an Application's status, with the live object.
type Resource struct {
	appv1.ResourceStatus
	// Live is nil if it does not exist, or was not read.
	Live *unstructured.Unstructured
	// NotRead says why it could not be read.
	NotRead string
	// Withheld says that the reason is no fault: the user may not list the kind.
	Withheld bool
	// OfCrossplane says that the cluster serves the kind as a composite, a claim or a managed resource.
	OfCrossplane bool
	// Child is set for an Application of the same Argo CD, and RunBy for one of another, if children are followed.
	Child *Application
	RunBy *Instance
}

// Reader reads Applications from the cluster that Argo CD runs in, and their resources from their destinations.
type Reader struct {
	Instance
	// FollowChildren also reads the Applications that these hold, at any depth.
	FollowChildren bool
	// Kubeconfig has the contexts of other destinations.
	Kubeconfig clientcmdapi.Config
	// Contexts names the context for a destination's name or server, where the kubeconfig does not show it.
	Contexts map[string]string
	// Progress is told how many of the kinds have been listed, by one goroutine at a time.
	Progress func(done, total int)
	// Unknown is told of neighbours that could not be read, perhaps more than once.
	Unknown func(what string, why error)
	// LeftOut is told of each Application in a list that belongs to another Argo CD.
	LeftOut func(*Application)
}

// Read returns the Applications with these names, or with no names all in the namespace, in order. A name may be
// NAMESPACE/NAME, and an empty namespace stands for all.
func (r Reader) Read(ctx context.Context, namespace string, names []string) ([]*Application, error) {
	home, err := connect(r.Home)
	if err != nil {
		return nil, err
	}
	found, err := home.applications(ctx, namespace, names)
	if err != nil {
		return nil, err
	}
	ours := newOwnership(ctx, &projects{home: home, namespace: r.Namespace, read: map[string]projectOrError{}})
	var apps []*Application
	for _, obj := range found {
		app, err := newApplication(obj, home.config.Host)
		if err != nil {
			return nil, err
		}
		if len(names) > 0 || ours.owns(ctx, app) {
			apps = append(apps, app)
		} else {
			r.LeftOut(app)
		}
	}
	if len(apps) == 0 {
		return nil, fmt.Errorf("no Application belongs to an Argo CD in %q; name its namespace with --namespace", r.Namespace)
	}
	slices.SortFunc(apps, func(a, b *Application) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	r.readDown(ctx, ours, apps)
	return apps, nil
}

func newApplication(obj *unstructured.Unstructured, host string) (*Application, error) {
	app := &Application{ID: host + " " + cache.MetaObjectToName(obj).String()}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &app.Application); err != nil {
		return nil, fmt.Errorf("cannot read the Application %s: %w", obj.GetName(), err)
	}
	for _, status := range app.Status.Resources {
		app.Resources = append(app.Resources, Resource{ResourceStatus: status})
	}
	if sync := app.Status.Sync.Status; len(app.Resources) == 0 && (sync == "" || sync == appv1.SyncStatusCodeUnknown) {
		app.NotRead = "the controller has not listed its resources"
		if i := slices.IndexFunc(app.Status.Conditions, func(c appv1.ApplicationCondition) bool { return c.IsError() }); i >= 0 {
			app.NotRead += ": " + app.Status.Conditions[i].Message
		}
	}
	return app, nil
}

func (c *cluster) applications(ctx context.Context, namespace string, names []string) (objects, error) {
	if len(names) == 0 {
		found := c.list(ctx, place{applications, namespace}, wish{now: func(cache.ObjectName) bool { return true }})
		if found.err != nil {
			return nil, fmt.Errorf("cannot list the Applications: %w", found.err)
		}
		if len(found.decoded) == 0 {
			return nil, fmt.Errorf("found no Application in %s; name their namespace with --namespace", cmp.Or(namespace, "any namespace"))
		}
		return found.decoded, nil
	}
	found := objects{}
	for _, name := range names {
		in := namespace
		if before, after, ok := strings.Cut(name, "/"); ok {
			in, name = before, after
		}
		obj, err := c.client.Resource(applications).Namespace(in).Get(ctx, name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return nil, fmt.Errorf("namespace %q has no Application %q; name another with --namespace, or write NAMESPACE/NAME", in, name)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the Application %q: %w", name, err)
		}
		found[cache.MetaObjectToName(obj)] = obj
	}
	return found, nil
}
