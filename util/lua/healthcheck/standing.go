package healthcheck

import (
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/common"
)

// Standing is all that other resources need to know of one, so that a cache need not keep its manifest.
type Standing struct {
	// Health is as it is shown. It is nil if the resource has none.
	Health *health.HealthStatus
	// Expires is when Health may change with the clock alone, or zero.
	Expires time.Time
	// FailingSince is set for a failure whose start is known, also during its grace.
	FailingSince time.Time
	// Asks is whether Health must be worked out from the manifest each time, since it depends on healthOf(), or on a
	// Go check's own clock.
	Asks bool

	// believed is whether what it owns is left out. ignored is whether it is left out itself.
	believed, ignored bool
	// ended is for a failed Pod or run, which will never recover.
	ended   bool
	inDoubt bool
	// restarted is when its grace as an owner last began.
	restarted time.Time
	grace     time.Duration
	badGrace  error
	cause     kube.ResourceKey
}

// StandingOf sums up obj, whose Result was reached without its owned resources.
func StandingOf(obj *unstructured.Unstructured, result Result) Standing {
	s := Standing{Expires: result.Expires, FailingSince: result.Since, Asks: result.Asked || goCheckWaits(obj, result), inDoubt: result.inDoubt}
	s.Health, _ = health.GetResourceHealth(obj, result)
	if !s.mayWait() && !s.is(health.HealthStatusDegraded) {
		return s
	}
	annotations := annotationsOf(obj)
	s.ignored = annotations.text(common.AnnotationIgnoreHealthCheck) == "true"
	s.believed = annotations.text(AnnotationGrace) == graceNever || obj.GetDeletionTimestamp() != nil
	s.grace, s.badGrace = graceOf(obj)

	status := fields(obj.Object).child("status")
	var unready time.Time
	for _, c := range status.conditions() {
		if c.text("type") == "Ready" && c.truth() != metav1.ConditionTrue {
			unready = transitionOf(c)
		}
	}
	// What failed while the resource was still Ready is not what it waits for.
	s.restarted = later(lastWriteOrCreation(obj, setsSpec), unready)

	if s.is(health.HealthStatusDegraded) {
		kind := obj.GroupVersionKind().GroupKind()
		s.ended = runKinds[kind] || kind == podKind && status.text("phase") == "Failed"
		if kind == podKind && !unready.IsZero() {
			s.FailingSince = unready
		} else if s.FailingSince.IsZero() {
			s.FailingSince = failureStart(obj, s.Health.Message)
		}
	}
	return s
}

// goCheckWaits reports whether a Go check may turn worse with the clock alone. It cannot be run for a later time.
func goCheckWaits(obj *unstructured.Unstructured, result Result) bool {
	if result.Check.Source != healthmatch.SourceGo || result.Status == nil || result.Status.Status == health.HealthStatusDegraded {
		return false
	}
	status, isHealthy := fields(obj.Object).child("status"), result.Status.Status == health.HealthStatusHealthy
	switch obj.GetKind() {
	case kube.HorizontalPodAutoscalerKind:
		return slices.ContainsFunc(status.conditions(), func(c fields) bool {
			return c.text("type") == "ScalingActive" && c.truth() == metav1.ConditionFalse && c.text("reason") != "ScalingDisabled"
		})
	case kube.DaemonSetKind:
		desired := status.wholeNumber("desiredNumberScheduled")
		return isHealthy && desired > 0 && 10*(desired-status.wholeNumber("numberAvailable")) >= desired
	case kube.PodKind:
		return !isHealthy && fields(obj.Object).child("spec").text("restartPolicy") == "Always" && metav1.GetControllerOf(obj) == nil
	}
	return false
}

// IsPlain reports whether Health says all that there is to know.
func (s Standing) IsPlain() bool {
	return !s.Asks && s.Expires.IsZero() && !s.mayWait() && !s.is(health.HealthStatusDegraded)
}

// Differs reports whether a resource that looks at this one may now be judged otherwise, but for its message.
func (s Standing) Differs(before Standing) bool {
	if s.Asks || before.Asks || (s.Health == nil) != (before.Health == nil) || s.Health != nil && !before.is(s.Health.Status) {
		return true
	}
	return !s.Expires.Equal(before.Expires) || !s.FailingSince.Equal(before.FailingSince) || !s.restarted.Equal(before.restarted) ||
		s.believed != before.believed || s.ignored != before.ignored || s.ended != before.ended || s.inDoubt != before.inDoubt || s.grace != before.grace
}

func (s Standing) mayWait() bool {
	return s.inDoubt || s.is(health.HealthStatusProgressing)
}

func (s Standing) is(status health.HealthStatusCode) bool {
	return s.Health != nil && s.Health.Status == status
}

// setsSpec takes an entry that lists no fields for one that may.
func setsSpec(entry fields) bool {
	owned := entry.child("fieldsV1")
	return entry.text("subresource") != "status" && (len(owned) == 0 || owned["f:spec"] != nil)
}

// failureStart is for a check that gives no time. It errs on the late side, unless the message is a condition's.
func failureStart(obj *unstructured.Unstructured, message string) time.Time {
	var quoted, newest time.Time
	for _, c := range fields(obj.Object).child("status").conditions() {
		newest = later(newest, transitionOf(c))
		if text := c.text("message"); text != "" && strings.Contains(message, text) {
			quoted = later(quoted, transitionOf(c))
		}
	}
	if !quoted.IsZero() {
		return quoted
	}
	return later(newest, lastWriteOrCreation(obj, anyEntry))
}

func transitionOf(condition fields) time.Time {
	at, _ := time.Parse(time.RFC3339, condition.text("lastTransitionTime"))
	return at
}
