package live

import (
	"context"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/argoproj/argo-cd/v3/common"
	"github.com/argoproj/argo-cd/v3/util/glob"
)

// Instance is an installation of Argo CD.
type Instance struct {
	// Home reaches the cluster that it runs in.
	Home *rest.Config
	// Namespace is its own, which has the settings and the projects.
	Namespace string
}

// Is reports whether two are known to be the same.
func (i Instance) Is(other Instance) bool {
	return i.Namespace == other.Namespace && isSameServer(i.Home.Host, other.Home.Host)
}

// ownership tells an instance's Applications from those of others in its cluster.
type ownership struct {
	projects *projects
	// namespaces gives the patterns of application.namespaces.
	namespaces func() ([]string, error)
}

func newOwnership(ctx context.Context, projects *projects) ownership {
	return ownership{projects, sync.OnceValues(func() ([]string, error) {
		configMaps := projects.home.client.Resource(corev1.SchemeGroupVersion.WithResource("configmaps"))
		params, err := configMaps.Namespace(projects.namespace).Get(ctx, common.ArgoCDCmdParamsConfigMapName, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		list, _, err := unstructured.NestedString(params.Object, "data", "application.namespaces")
		return strings.Fields(strings.ReplaceAll(list, ",", " ")), err
	})}
}

// owns gives the benefit of the doubt where the user may not read what would tell.
func (o ownership) owns(ctx context.Context, app *Application) bool {
	ours, last := o.projects.namespace, app.Status.ControllerNamespace
	if app.Namespace == ours {
		return true
	}
	if last != "" && last != ours {
		return false
	}
	patterns, err := o.namespaces()
	isWatched := glob.MatchStringInList(patterns, app.Namespace, glob.REGEXP)
	if last == ours {
		// With no patterns the controller has them as a flag, as the operator gives them.
		return isWatched || len(patterns) == 0
	}
	if err == nil && !isWatched {
		return false
	}
	project, err := o.projects.get(ctx, app.Spec.GetProject())
	if err != nil {
		return !apierrors.IsNotFound(err)
	}
	return project.IsAppNamespacePermitted(&app.Application, ours)
}
