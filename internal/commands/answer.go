package commands

import (
	"cmp"
	"errors"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthvm"
)

// answer is what a test compares with the health that it wants. As in Argo CD's own suites, a script's answer is taken
// as it is: with its deletionMessage, and without the "Pending deletion" that the controller shows in its place.
type answer struct {
	// status is nil for no health.
	status *health.HealthStatus
	// check names what gave the answer.
	check string
}

// answerOfWinner judges obj by the check that the controller would choose.
func answerOfWinner(checks *healthcheck.Checks, obj *unstructured.Unstructured) answer {
	result := checks.Judge(obj)
	switch byScript := result.Check.Script != ""; {
	case byScript && result.Err != nil:
		return answer{unknown(result.Err.Error()), result.Check.String()}
	case byScript && result.Status != nil:
		return answer{result.Status, result.Check.String()}
	}
	v := newVerdict(obj, result)
	if v.Status == "" {
		return answer{check: cmp.Or(result.Declined, result.Check).String()}
	}
	return answer{&health.HealthStatus{Status: v.Status, Message: v.Message}, v.Check}
}

// answerOfScript judges obj by one script. If that returns nil the answer is nil, also for a kind with a Go check.
func answerOfScript(script input.File, useOpenLibs bool, obj *unstructured.Unstructured) answer {
	// An exact key beats every other check, unless its script is empty.
	key := keys.Name(obj.GroupVersionKind().GroupKind())
	result := healthcheck.For(settings.Overrides{key: {HealthLua: cmp.Or(script.Text, "return"), UseOpenLibs: useOpenLibs}}).Judge(obj)
	switch {
	case result.Declined.Source != "":
		return answer{check: script.Name}
	case result.Err == nil:
		return answer{result.Status, script.Name}
	}
	// A suite may expect Lua's own words, so only the hint about useOpenLibs is added to them.
	message := errors.Unwrap(result.Err).Error()
	if scriptErr, ok := errors.AsType[*healthvm.Error](result.Err); ok && strings.Contains(scriptErr.Hint, "useOpenLibs") {
		message += " (" + scriptErr.Hint + ")"
	}
	return answer{unknown(message), script.Name}
}

func unknown(message string) *health.HealthStatus {
	return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: message}
}
