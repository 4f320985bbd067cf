package healthcheck

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthvm"
)

// Neighbours are the other resources that a verdict may depend on. They leave out what the project may not see.
type Neighbours interface {
	// Get returns nil if nothing is known of key, which includes a key with the wrong scope for its kind.
	Get(key kube.ResourceKey) *Neighbour
	// Children returns what owner owns directly, in any order.
	Children(owner kube.ResourceKey) []Neighbour
}

// Neighbour is judged from its Object if it has one, and otherwise has the Standing that it had alone.
type Neighbour struct {
	Key      kube.ResourceKey
	Created  time.Time
	Object   *unstructured.Unstructured
	Standing Standing
}

// NeighbourOf returns obj as a Neighbour.
func NeighbourOf(obj *unstructured.Unstructured) Neighbour {
	return Neighbour{Key: kube.GetResourceKey(obj), Created: obj.GetCreationTimestamp().Time, Object: obj}
}

// Missing returns a Neighbour that is known not to exist.
func Missing(key kube.ResourceKey) *Neighbour {
	return &Neighbour{Key: key, Standing: Standing{Health: &health.HealthStatus{Status: health.HealthStatusMissing}}}
}

// JudgeNeighbour is Judge for a resource whose manifest may not be at hand. c must have neighbours.
func (c *Checks) JudgeNeighbour(n Neighbour) Standing {
	s := &survey{checks: c, now: time.Now()}
	return s.blameOwned(n.Key, s.own(n, nil), nil)
}

// survey is the judging of one resource among its neighbours. No two share their findings, so no verdict depends on
// the order in which resources are judged.
type survey struct {
	checks *Checks
	now    time.Time
	// judged has what each resource's check said, and final what healthOf() did.
	judged, final memo
	// askers are the resources whose scripts wait in healthOf(). cycle fails them all.
	askers []kube.ResourceKey
	cycle  error
}

// ask answers healthOf() for the script of obj. The Standing has no Health if the resource is unknown.
func (s *survey) ask(obj *unstructured.Unstructured, ref healthvm.Reference, caller *healthvm.Caller) (Standing, error) {
	s.askers = append(s.askers, kube.GetResourceKey(obj))
	defer func() { s.askers = s.askers[:len(s.askers)-1] }()

	key := kube.NewResourceKey(ref.Group, ref.Kind, cmp.Or(ref.Namespace, obj.GetNamespace()), ref.Name)
	n := s.checks.neighbours.Get(key)
	if n == nil && key.Namespace != "" {
		key.Namespace = ""
		n = s.checks.neighbours.Get(key)
	}
	if n == nil {
		return Standing{}, nil
	}
	standing, ok := s.final[n.Key]
	if !ok {
		standing = s.blameOwned(n.Key, s.own(*n, caller), caller)
		if s.cycle != nil {
			return Standing{}, s.cycle
		}
		// A sync takes a resource with no check for Healthy too.
		standing.Health = cmp.Or(standing.Health, &health.HealthStatus{Status: health.HealthStatusHealthy})
		s.final.put(n.Key, standing)
	}
	return standing, nil
}

// own returns what the check of n says, which leaves out the resources that n owns.
func (s *survey) own(n Neighbour, caller *healthvm.Caller) Standing {
	if n.Object == nil {
		return n.Standing
	}
	if i := slices.Index(s.askers, n.Key); i >= 0 {
		var names []string
		for _, key := range append(slices.Clone(s.askers[i:]), n.Key) {
			names = append(names, describe(key))
		}
		s.cycle = fmt.Errorf("%s() goes round in a cycle: %s", healthvm.HealthOf, strings.Join(names, " -> "))
		return Standing{}
	}
	standing, ok := s.judged[n.Key]
	if !ok {
		result := s.checks.judge(n.Object, turn{check: s.checks.CheckFor(n.Object), caller: caller, now: s.now, survey: s})
		standing = StandingOf(n.Object, result)
		if s.cycle == nil {
			s.judged.put(n.Key, standing)
		}
	}
	return standing
}

type memo map[kube.ResourceKey]Standing

// put makes the map on first use, since most resources have no neighbour that matters.
func (m *memo) put(key kube.ResourceKey, standing Standing) {
	if *m == nil {
		*m = memo{}
	}
	(*m)[key] = standing
}

func describe(key kube.ResourceKey) string {
	if key.Namespace == "" {
		return key.Kind + " " + key.Name
	}
	return key.Kind + " " + key.Namespace + "/" + key.Name
}
