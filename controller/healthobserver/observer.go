// Package healthobserver counts, times and logs the health checks that the controller runs.
package healthobserver

import (
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	log "github.com/sirupsen/logrus"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// epoch lets a check be timed with time.Since, which reads one clock where time.Now reads two.
var epoch = time.Now()

// Observer is a healthjudge.Judge with metrics and a log. It is safe for concurrent use.
type Observer struct {
	judge  healthjudge.Judge
	logCtx *log.Entry
}

var _ health.HealthOverride = (*Observer)(nil)

// For returns the Observer for overrides. If it judges for an application, logCtx must have that application's fields.
func For(overrides map[string]appv1.ResourceOverride, logCtx *log.Entry) *Observer {
	return &Observer{judge: healthjudge.For(overrides), logCtx: logCtx}
}

// GetResourceHealth runs for every resource on every refresh and watch event. Unless the check fails, it must add no
// allocation and no lookup of labels.
func (o *Observer) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	start := time.Since(epoch)
	status, err := o.judge.GetResourceHealth(obj)
	elapsed := time.Since(epoch) - start

	result := outcomeOf(status, err)
	result.observe(elapsed)
	if err != nil {
		check := healthcheck.Attribute(obj, err).Check
		countFailure(check)
		failureLog.write(o.logCtx, check, healthjudge.Failure(obj, err))
	}
	if o.logCtx.Logger.IsLevelEnabled(log.DebugLevel) {
		o.logCheck(obj, result, err)
	}
	return status, err
}

func (o *Observer) logCheck(obj *unstructured.Unstructured, result *outcome, err error) {
	check := o.judge.CheckFor(obj)
	logCtx := o.logCtx.WithFields(log.Fields{
		"group": obj.GroupVersionKind().Group, "kind": obj.GetKind(), "namespace": obj.GetNamespace(), "name": obj.GetName(),
		"source": string(check.Source), "key": check.Key, "outcome": result.label,
	})
	if err != nil {
		logCtx = logCtx.WithError(healthcheck.Attribute(obj, err))
	}
	logCtx.Debug("Evaluated resource health")
}
