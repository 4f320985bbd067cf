package healthcheck

import (
	"fmt"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthvm"
)

const (
	// AnnotationGrace on a resource replaces defaultGrace.
	AnnotationGrace = "argocd.argoproj.io/health-grace"
	// defaultGrace is a Deployment's default progress deadline.
	defaultGrace = 10 * time.Minute
)

// applyGrace reads a failure that may pass by itself as Progressing at first. One Degraded moment fails a sync.
func applyGrace(obj *unstructured.Unstructured, result Result, since healthvm.Since, now time.Time) Result {
	if now.IsZero() || since == (healthvm.Since{}) || result.Status == nil || result.Status.Status != health.HealthStatusDegraded {
		return result
	}
	start := since.Time
	// A time in the future would hide the failure until then.
	if since.LastWrite || start.After(now) {
		start = lastWrite(obj, func(fields) bool { return true })
		if start.IsZero() {
			start = obj.GetCreationTimestamp().Time
		}
	}
	shown := *result.Status
	result.Status = &shown
	grace, err := graceOf(obj)
	if err != nil {
		shown.Message += fmt.Sprintf(" (%v)", err)
	}
	switch end := start.Add(grace); {
	case grace == 0:
	case start.IsZero():
		// Only an object that is not in a cluster yet has no time at all.
		shown.Status = health.HealthStatusProgressing
	case now.Before(end):
		shown.Status = health.HealthStatusProgressing
		// The verdict of nextHealth() may expire sooner.
		if result.Expires.IsZero() || end.Before(result.Expires) {
			result.Expires = end
		}
	}
	return result
}

// limitStale ends the stale guard's wait with the grace, where it hides a failure or the operator may stay behind. Only
// managedFields tells when the edit was made.
func limitStale(obj *unstructured.Unstructured, result Result, now time.Time) Result {
	if now.IsZero() || result.Stale == nil || result.Stale.Status == health.HealthStatusHealthy && catchUpOf(obj.GroupVersionKind()) != usually {
		return result
	}
	grace, _ := graceOf(obj)
	switch edited := lastWrite(obj, func(entry fields) bool { return entry.text("subresource") != "status" }); {
	case edited.IsZero():
	case now.Before(edited.Add(grace)):
		result.Expires = edited.Add(grace)
	default:
		result.Status, result.Stale = result.Stale, nil
	}
	return result
}

// graceOf returns the default with an error, since a typo is no reason to fail a sync.
func graceOf(obj *unstructured.Unstructured) (time.Duration, error) {
	value, ok := fields(obj.Object).child("metadata").child("annotations")[AnnotationGrace]
	if !ok {
		return defaultGrace, nil
	}
	text := fmt.Sprint(value)
	grace, err := time.ParseDuration(text)
	if err != nil || grace < 0 {
		return defaultGrace, fmt.Errorf("%s is ignored: %.40q is not a duration such as 30m", AnnotationGrace, text)
	}
	return grace, nil
}

// lastWrite returns the newest time of the entries in managedFields that count, or the zero time.
func lastWrite(obj *unstructured.Unstructured, counts func(entry fields) bool) (last time.Time) {
	for _, entry := range fields(obj.Object).child("metadata").children("managedFields") {
		if written, err := time.Parse(time.RFC3339, entry.text("time")); err == nil && counts(entry) && written.After(last) {
			last = written
		}
	}
	return last
}
