package healthreport

import (
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	log "github.com/sirupsen/logrus"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// epoch lets a check be timed with time.Since, which is cheaper than time.Now.
var epoch = time.Now()

// Observer is healthcheck.Checks with metrics and a log. It is safe for concurrent use.
type Observer struct {
	checks *healthcheck.Checks
	logCtx *log.Entry
	// neighbourhood is nil if each resource is judged alone.
	neighbourhood Neighbourhood
}

// Neighbourhood is the resources that one application may see. It has the application refreshed when one that was
// looked at changes.
type Neighbourhood interface {
	healthcheck.Neighbours
	// RefreshAt has the application refreshed when a grace ends, since no event comes then.
	RefreshAt(end time.Time)
}

// Option changes how an Observer judges.
type Option func(*Observer)

// Among lets verdicts depend on other resources, unless neighbourhood is nil.
func Among(neighbourhood Neighbourhood) Option {
	return func(o *Observer) {
		if neighbourhood != nil {
			o.checks, o.neighbourhood = o.checks.Among(neighbourhood), neighbourhood
		}
	}
}

var _ health.HealthOverride = (*Observer)(nil)

// Observe returns the Observer for overrides. If it judges for an application, logCtx must have that one's fields.
func Observe(overrides map[string]appv1.ResourceOverride, logCtx *log.Entry, opts ...Option) *Observer {
	o := &Observer{checks: healthcheck.For(overrides), logCtx: logCtx}
	for _, opt := range opts {
		opt(o)
	}
	return o
}

// Checks returns what o observes.
func (o *Observer) Checks() *healthcheck.Checks {
	return o.checks
}

// Judge runs for every resource on every refresh and watch event. Unless the check fails, it must add no allocation
// and no lookup of labels.
func (o *Observer) Judge(obj *unstructured.Unstructured) healthcheck.Result {
	start := time.Since(epoch)
	result := o.checks.Judge(obj)
	outcome := outcomeOf(result.Status, result.Err)
	outcome.observe(time.Since(epoch) - start)

	if o.neighbourhood != nil && !result.Expires.IsZero() {
		o.neighbourhood.RefreshAt(result.Expires)
	}
	if result.Err != nil {
		countFailure(result.Check)
		FailureOf(obj, result.Err).Log(o.logCtx)
	}
	if o.logCtx.Logger.IsLevelEnabled(log.DebugLevel) {
		logCtx := o.logCtx.WithFields(log.Fields{
			"group": obj.GroupVersionKind().Group, "kind": obj.GetKind(), "namespace": obj.GetNamespace(), "name": obj.GetName(),
			"source": string(result.Check.Source), "key": result.Check.Key, "outcome": outcome.label,
		})
		if result.Err != nil {
			logCtx = logCtx.WithError(result.Err)
		}
		logCtx.Debug("Evaluated resource health")
	}
	return result
}

// GetResourceHealth is Judge for gitops-engine.
func (o *Observer) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	return o.Judge(obj).GetResourceHealth(obj)
}
