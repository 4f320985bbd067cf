package healthreport

import (
	"slices"
	"sync"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/prometheus/client_golang/prometheus"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

var (
	checkCounter = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "argocd_health_check_total",
		Help: "Number of resource health evaluations.",
	}, []string{"outcome"})

	checkHistogram = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "argocd_health_check_duration_seconds",
		Help: "Time to evaluate the health of a resource in seconds.",
		// From a short script to one that runs out of time.
		Buckets: []float64{.00001, .0001, .001, .01, .1, 1},
	}, []string{"outcome"})

	failureCounter = prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "argocd_health_check_failures_total",
		Help: "Number of resource health evaluations in which the check failed.",
	}, []string{"source", "key"})
)

// Register adds the metrics to registry.
func Register(registry prometheus.Registerer) {
	registry.MustRegister(checkCounter, checkHistogram, failureCounter)
}

// outcome holds the series of one value of the outcome label.
type outcome struct {
	label    string
	count    prometheus.Counter
	duration prometheus.Observer
}

func newOutcome[Label ~string](label Label) *outcome {
	return &outcome{label: string(label), count: checkCounter.WithLabelValues(string(label)), duration: checkHistogram.WithLabelValues(string(label))}
}

var (
	healthy     = newOutcome(health.HealthStatusHealthy)
	progressing = newOutcome(health.HealthStatusProgressing)
	suspended   = newOutcome(health.HealthStatusSuspended)
	degraded    = newOutcome(health.HealthStatusDegraded)
	missing     = newOutcome(health.HealthStatusMissing)
	unknown     = newOutcome(health.HealthStatusUnknown)
	failed      = newOutcome("Error")
	noVerdict   = newOutcome("None")
)

func outcomeOf(status *health.HealthStatus, err error) *outcome {
	if err != nil {
		return failed
	}
	if status == nil {
		return noVerdict
	}
	switch status.Status {
	case health.HealthStatusHealthy:
		return healthy
	case health.HealthStatusProgressing:
		return progressing
	case health.HealthStatusSuspended:
		return suspended
	case health.HealthStatusDegraded:
		return degraded
	case health.HealthStatusMissing:
		return missing
	default:
		return unknown
	}
}

func (o *outcome) observe(elapsed time.Duration) {
	o.count.Inc()
	o.duration.Observe(elapsed.Seconds())
}

// failedKeys are the keys of argocd-cm that have a series in failureCounter.
var failedKeys = struct {
	sync.Mutex
	set map[string]bool
}{set: map[string]bool{}}

var overrideSources = []healthmatch.Source{healthmatch.SourceExactOverride, healthmatch.SourceWildcardOverride}

func countFailure(check healthmatch.Check) {
	failedKeys.Lock()
	defer failedKeys.Unlock()
	failureCounter.WithLabelValues(string(check.Source), check.Key).Inc()
	if slices.Contains(overrideSources, check.Source) {
		failedKeys.set[check.Key] = true
	}
}

// ForgetRemovedKeys deletes the series of the keys that have no script in overrides. Call it when the settings change.
func ForgetRemovedKeys(overrides map[string]appv1.ResourceOverride) {
	failedKeys.Lock()
	defer failedKeys.Unlock()
	for key := range failedKeys.set {
		if overrides[key].HealthLua != "" {
			continue
		}
		delete(failedKeys.set, key)
		for _, source := range overrideSources {
			failureCounter.DeleteLabelValues(string(source), key)
		}
	}
}
