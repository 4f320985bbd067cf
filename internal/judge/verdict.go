package judge

import (
	"errors"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/output"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// Resource names a resource.
type Resource struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// Health is what one check makes of a resource.
type Health struct {
	// Status is empty for a resource that has no health.
	Status  health.HealthStatusCode `json:"status"`
	Message string                  `json:"message"`
	// Check names the check that ran last. It is empty if there is none.
	Check string `json:"check"`
	// Declined names the script that returned nil, and so handed over to a Go check.
	Declined string `json:"declined,omitempty"`
	// Stale is the status that a built-in script gave for an older spec, and that Status replaces.
	Stale health.HealthStatusCode `json:"stale,omitempty"`
	// Cause is the owned resource whose failure made a Progressing one Degraded.
	Cause *Resource `json:"cause,omitempty"`
	// Expires is when a grace ends, and Status changes with nothing but the clock.
	Expires time.Time `json:"expires,omitzero"`
	// Failed says that the check ended in an error, which is then the message.
	Failed bool `json:"failed,omitempty"`
	// Blank says that there is a health, with an empty status. Stock counts that as Healthy, but a wave waits for it.
	Blank bool `json:"blank,omitempty"`
	// NotCounted says why the status is left out of the Application's health.
	NotCounted string `json:"notCounted,omitempty"`
}

// Verdict is the health of one resource.
type Verdict struct {
	Resource
	// Health is the worst that it can have.
	Health
	// Alternatives are the others that stock may give by chance.
	Alternatives []Health `json:"alternatives,omitempty"`
	// NotRead says that the live resource could not be read. It is then Unknown, and the message says why.
	NotRead bool `json:"notRead,omitempty"`
}

// Possible returns every health that the resource can have, the worst first.
func (v Verdict) Possible() []Health {
	return append([]Health{v.Health}, v.Alternatives...)
}

// IsUnwell reports whether the resource was read, and can be worse than Healthy or hold up a wave.
func (v Verdict) IsUnwell() bool {
	return !v.NotRead && slices.ContainsFunc(v.Possible(), func(h Health) bool { return h.Blank || health.IsWorse(health.HealthStatusHealthy, h.Status) })
}

func (v Verdict) canBe(status health.HealthStatusCode) bool {
	return slices.ContainsFunc(v.Possible(), func(h Health) bool { return h.Status == status })
}

// Verdict judges obj.
func (j *Judge) Verdict(obj *unstructured.Unstructured) Verdict {
	var possible []Health
	for _, result := range j.Results(obj, time.Now()) {
		h := HealthOf(obj, result)
		h.Message = cutMessage(h.Message, obj)
		possible = append(possible, h)
	}
	return verdictOf(obj, possible)
}

func verdictOf(obj *unstructured.Unstructured, possible []Health) Verdict {
	slices.SortStableFunc(possible, func(a, b Health) int { return compareStatuses(b.Status, a.Status) })
	gvk := obj.GroupVersionKind()
	return Verdict{Resource: Resource{gvk.Group, gvk.Kind, obj.GetNamespace(), obj.GetName()}, Health: possible[0], Alternatives: possible[1:]}
}

// HealthOf words the result of judging obj as the controller would.
func HealthOf(obj *unstructured.Unstructured, result healthcheck.Result) Health {
	h := Health{Check: checkName(result.Check), Declined: checkName(result.Declined), Failed: result.Err != nil, Expires: result.Expires.UTC()}
	// This gives Unknown for an error, and "Pending deletion" for a resource that is being deleted.
	if status, _ := health.GetResourceHealth(obj, result); status != nil {
		h.Status, h.Message, h.Blank = status.Status, status.Message, status.Status == ""
	}
	if result.Stale != nil {
		h.Stale = result.Stale.Status
	}
	if cause := result.Cause; cause.Kind != "" {
		h.Cause = &Resource{cause.Group, cause.Kind, cause.Namespace, cause.Name}
	}
	if errors.Is(result.Err, healthcheck.ErrCrashed) {
		h.Message = Cause(result.Err).Error()
	}
	h.NotCounted = whyNotCounted(obj, h.Status)
	return h
}

// cutMessage spares a message that obj may have held. A longer one is the script's, which can repeat it for every resource.
func cutMessage(message string, obj *unstructured.Unstructured) string {
	if len(message) <= output.MaxRepeated {
		return message
	}
	encoded, _ := obj.MarshalJSON() // Decoded values always encode.
	return output.CutTo(message, len(encoded)+output.MaxRepeated)
}

// checkName is empty if there is no check.
func checkName(check healthmatch.Check) string {
	if check.Source == "" {
		return ""
	}
	return output.Cut(check.String())
}

// compareStatuses is positive if a is the worse.
func compareStatuses(a, b health.HealthStatusCode) int {
	switch {
	case health.IsWorse(b, a):
		return 1
	case health.IsWorse(a, b):
		return -1
	}
	return 0
}
