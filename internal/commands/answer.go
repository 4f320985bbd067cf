package commands

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/judge"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

// answer is what a test compares with the health that it wants. As in Argo CD's own suites, a script's answer is taken
// as it is: with its deletionMessage, and without the "Pending deletion" that the controller shows in its place.
// It gets no grace either, so that a suite does not depend on the clock.
type answer struct {
	// status is nil for no health.
	status *health.HealthStatus
	// check names what gave the answer.
	check string
	// script is the check that ran first.
	script healthmatch.Check
	failed bool
}

// answersOf has one answer for each check that j may pick for obj.
func answersOf(j *judge.Judge, obj *unstructured.Unstructured) (answers []answer) {
	for _, result := range j.Results(obj, time.Time{}) {
		first := cmp.Or(result.Declined, result.Check)
		a := answer{check: result.Check.String(), script: first, failed: result.Err != nil}
		switch byScript := result.Check.Script != ""; {
		case first.Source == judge.SourceFile:
			a.status, a.check = answerOfFile(result), first.Key
		case byScript && a.failed:
			a.status = unknown(result.Err.Error())
		case byScript && result.Status != nil:
			a.status = result.Status
		default:
			a.check = first.String()
			if shown := judge.HealthOf(obj, result); shown.Status != "" {
				a.status, a.check = &health.HealthStatus{Status: shown.Status, Message: shown.Message}, shown.Check
			}
		}
		answers = append(answers, a)
	}
	return answers
}

// answerOfFile is for a script by itself. If that returns nil the answer is nil, also for a kind with a Go check.
func answerOfFile(result healthcheck.Result) *health.HealthStatus {
	switch {
	case result.Declined.Source != "":
		return nil
	case result.Err == nil:
		return result.Status
	}
	// A suite may expect Lua's own words, so only the hint about useOpenLibs is added to them.
	message := judge.Cause(result.Err).Error()
	if scriptErr, ok := errors.AsType[*healthvm.Error](result.Err); ok && strings.Contains(scriptErr.Hint, "useOpenLibs") {
		message += " (" + scriptErr.Hint + ")"
	}
	return unknown(message)
}

func unknown(message string) *health.HealthStatus {
	return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: message}
}
