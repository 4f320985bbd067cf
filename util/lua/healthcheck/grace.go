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
	// graceNever as its value keeps a resource from sharing the failure of one that it owns.
	graceNever = "never"
	// defaultGrace is a Deployment's default progress deadline.
	defaultGrace = 10 * time.Minute
)

// applyGrace reads a failure that may pass by itself as Progressing at first, since one Degraded moment fails a sync.
// It does the same to a Healthy verdict that waits for something.
func applyGrace(obj *unstructured.Unstructured, result Result, since healthvm.Since, now time.Time) Result {
	if since == (healthvm.Since{}) || result.Status == nil {
		return result
	}
	fails := result.Status.Status == health.HealthStatusDegraded
	if !fails && (result.Status.Status != health.HealthStatusHealthy || since.WaitingFor == "") {
		return result
	}
	start := since.Time
	// A time in the future would hide the failure until then.
	if start.IsZero() || !now.IsZero() && start.After(now) {
		start = lastWriteOrCreation(obj, anyEntry)
	}
	if fails {
		result.Since = start
	}
	if now.IsZero() {
		return result
	}
	shown := *result.Status
	grace, err := graceOf(obj)
	// Only an object that is not in a cluster yet has no time at all.
	if end := start.Add(grace); grace > 0 && (start.IsZero() || now.Before(end)) {
		shown.Status = health.HealthStatusProgressing
		if !fails {
			shown.Message = shorten(since.WaitingFor)
		}
		if !start.IsZero() {
			result.Expires = sooner(result.Expires, end)
		}
	}
	if err != nil {
		shown.Message += fmt.Sprintf(" (%v)", err)
	}
	result.Status = &shown
	return result
}

// limitStale ends the stale guard's wait with the grace, where it hides a failure or the operator may stay behind. Only
// managedFields tells when the edit was made.
func limitStale(obj *unstructured.Unstructured, result Result, now time.Time) Result {
	if now.IsZero() || result.Stale == nil || result.Stale.Status == health.HealthStatusHealthy && !StaleGuardOf(obj.GroupVersionKind()).Limited {
		return result
	}
	grace, _ := graceOf(obj)
	switch edited := lastWrite(obj, func(entry fields) bool { return entry.text("subresource") != "status" }); {
	case edited.IsZero():
	case now.Before(edited.Add(grace)):
		result.Expires = sooner(result.Expires, edited.Add(grace))
	default:
		result.Status, result.Stale = result.Stale, nil
	}
	return result
}

// graceOf returns the default with an error, since a typo is no reason to fail a sync.
func graceOf(obj *unstructured.Unstructured) (time.Duration, error) {
	value, ok := annotationsOf(obj)[AnnotationGrace]
	if !ok || value == graceNever {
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

func lastWriteOrCreation(obj *unstructured.Unstructured, counts func(entry fields) bool) time.Time {
	if last := lastWrite(obj, counts); !last.IsZero() {
		return last
	}
	return obj.GetCreationTimestamp().Time
}

func anyEntry(fields) bool { return true }

func annotationsOf(obj *unstructured.Unstructured) fields {
	return fields(obj.Object).child("metadata").child("annotations")
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
