package judge

import (
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/live"
	"argocd-health/util/lua/healthcheck"
)

// Among returns j with neighbours. Stock judges each resource alone, and never looks at them.
func (j *Judge) Among(neighbours healthcheck.Neighbours) *Judge {
	among := *j
	among.neighbours = neighbours
	return &among
}

// around returns j among the neighbours of an Application's resources.
func (j *Judge) around(app *live.Application) *Judge {
	if app.Neighbours == nil {
		return j
	}
	return j.Among(app.Neighbours(j.data))
}

func (j *Judge) checksFor(obj *unstructured.Unstructured) *healthcheck.Checks {
	switch {
	case j.neighbours == nil:
		return j.patched
	case j.forKind != nil:
		return j.forKind(obj.GroupVersionKind().GroupKind()).Among(j.neighbours)
	}
	return j.patched.Among(j.neighbours)
}

// Answers returns what healthOf() tells the script of obj in a test, so that a script in its place is told the same.
func (j *Judge) Answers(obj *unstructured.Unstructured) healthcheck.Neighbours {
	if j.stock != nil || j.neighbours == nil {
		return nil
	}
	return judged{j.neighbours, j.checksFor(obj)}
}

// judged are neighbours that have their verdicts from other checks than those that ask.
type judged struct {
	healthcheck.Neighbours
	checks *healthcheck.Checks
}

func (j judged) Get(key kube.ResourceKey) *healthcheck.Neighbour {
	n := j.Neighbours.Get(key)
	if n == nil || n.Object == nil {
		return n
	}
	return &healthcheck.Neighbour{Key: n.Key, Standing: healthcheck.StandingOf(n.Object, j.checks.JudgeAt(n.Object, time.Time{}))}
}

// Children has none, since the verdicts already allow for them.
func (judged) Children(kube.ResourceKey) []healthcheck.Neighbour {
	return nil
}
