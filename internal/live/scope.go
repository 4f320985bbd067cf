package live

import (
	"context"
	"fmt"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/argoproj/argo-cd/v3/pkg/apis/application"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	argosettings "github.com/argoproj/argo-cd/v3/util/settings"
)

var appProjects = appv1.SchemeGroupVersion.WithResource(application.AppProjectPlural)

// scope is what the controller sees for an Application: what its cache holds, and the project permits.
type scope struct {
	filter  argosettings.ResourcesFilter
	project *appv1.AppProject
	cluster *appv1.Cluster
	// namespace is that of the Application's destination.
	namespace string
}

// projects reads each AppProject once, from Argo CD's namespace.
type projects struct {
	home      *cluster
	namespace string
	read      map[string]projectOrError
}

type projectOrError struct {
	project *appv1.AppProject
	err     error
}

func (p *projects) get(ctx context.Context, name string) (*appv1.AppProject, error) {
	found, ok := p.read[name]
	if !ok {
		found.project = &appv1.AppProject{}
		obj, err := p.home.client.Resource(appProjects).Namespace(p.namespace).Get(ctx, name, metav1.GetOptions{})
		if err == nil {
			err = runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, found.project)
		}
		if err != nil {
			found.err = fmt.Errorf("cannot read the AppProject %q: %w", name, err)
		}
		p.read[name] = found
	}
	return found.project, found.err
}

// scopeOf is given the data of argocd-cm.
func (p *projects) scopeOf(ctx context.Context, app *Application, destination *appv1.Cluster, data map[string]string) (*scope, error) {
	s := &scope{cluster: destination, namespace: app.Spec.Destination.Namespace}
	var globals []argosettings.GlobalProjectSettings
	for _, setting := range []struct {
		name string
		into any
	}{
		{"resource.exclusions", &s.filter.ResourceExclusions},
		{"resource.inclusions", &s.filter.ResourceInclusions},
		{"resource.selectors", &s.filter.ResourceSelectors},
		{"globalProjects", &globals},
	} {
		if err := yaml.Unmarshal([]byte(data[setting.name]), setting.into); err != nil {
			return nil, fmt.Errorf("cannot read the setting %s: %w", setting.name, err)
		}
	}
	project, err := p.get(ctx, app.Spec.GetProject())
	if err != nil {
		return nil, err
	}
	s.project = project.DeepCopy()
	for _, global := range globals {
		selector, err := metav1.LabelSelectorAsSelector(&global.LabelSelector)
		if err != nil || global.ProjectName == project.Name || !selector.Matches(labels.Set(project.Labels)) {
			continue
		}
		// The controller, too, goes on without one that does not exist.
		if inherited, err := p.get(ctx, global.ProjectName); err == nil {
			inherit(&s.project.Spec, inherited.Spec)
		} else if !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return s, nil
}

// inherit follows Argo CD's mergeVirtualProject, which is not exported.
func inherit(spec *appv1.AppProjectSpec, global appv1.AppProjectSpec) {
	spec.ClusterResourceWhitelist = append(spec.ClusterResourceWhitelist, global.ClusterResourceWhitelist...)
	spec.ClusterResourceBlacklist = append(spec.ClusterResourceBlacklist, global.ClusterResourceBlacklist...)
	spec.NamespaceResourceWhitelist = append(spec.NamespaceResourceWhitelist, global.NamespaceResourceWhitelist...)
	spec.NamespaceResourceBlacklist = append(spec.NamespaceResourceBlacklist, global.NamespaceResourceBlacklist...)
	spec.Destinations = append(spec.Destinations, global.Destinations...)
}

// covers reports whether any resource of a kind can be in the scope.
func (s *scope) covers(gk schema.GroupKind, isNamespaced bool) bool {
	if s.filter.IsExcludedResource(gk.Group, gk.Kind, s.cluster.Server) {
		return false
	}
	if isNamespaced {
		return s.project.IsGroupKindNamePermitted(gk, "", true)
	}
	// A project can permit a cluster-scoped resource by its name.
	return len(s.project.Spec.ClusterResourceWhitelist) > 0
}

// permits reports whether the project permits a resource.
func (s *scope) permits(key kube.ResourceKey) bool {
	// Only a cluster's Secret says which project it belongs to, and by what other name or server a project may know it.
	// But the controller refuses an Application whose own destination is not permitted.
	if key.Namespace == s.namespace {
		return s.project.IsGroupKindNamePermitted(key.GroupKind(), key.Name, key.Namespace != "")
	}
	ofProject := func(string) ([]*appv1.Cluster, error) { return []*appv1.Cluster{s.cluster}, nil }
	permitted, _ := s.project.IsResourcePermitted(key.GroupKind(), key.Name, key.Namespace, s.cluster, ofProject) // Only ofProject could fail.
	return permitted
}

// selector returns the labels that a resource of a kind needs to be in the cache.
func (s *scope) selector(gk schema.GroupKind) labels.Selector {
	selector, err := labels.Parse(s.filter.GetLabelSelector(gk.Group, gk.Kind, s.cluster.Server))
	if err != nil {
		return labels.Nothing()
	}
	return selector
}
