package suite

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/argocdcm"
	"argocd-health/internal/kinds"
	"argocd-health/internal/manifest"
	"argocd-health/internal/verdict"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthvm"
)

// Subject is what a suite tests. Like Argo CD's own suites, it gives a script's answer as it is: with its
// deletionMessage, and without the "Pending deletion" that the controller puts in its place.
type Subject func(*unstructured.Unstructured) (got *health.HealthStatus, check string)

// Result is the outcome of one test.
type Result struct {
	Test
	Got *health.HealthStatus
	// Check names what gave the answer.
	Check string
	// Err says why the test could not be run.
	Err error
}

// Passed compares status, message and deletionMessage exactly.
func (r Result) Passed() bool {
	if r.Got == nil || r.HealthStatus == nil {
		return r.Err == nil && r.Got == r.HealthStatus
	}
	return *r.Got == *r.HealthStatus
}

// Run runs every test.
func (s *Suite) Run(subject Subject) []Result {
	results := make([]Result, len(s.Tests))
	for i, test := range s.Tests {
		obj, err := s.input(test)
		if results[i] = (Result{Test: test, Err: err}); err == nil {
			results[i].Got, results[i].Check = subject(obj)
		}
	}
	return results
}

// Script returns the health.lua beside the suite, or nil if there is none.
func (s *Suite) Script(useOpenLibs bool) (Subject, error) {
	script, err := manifest.ReadFile(s.beside(scriptFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return func(obj *unstructured.Unstructured) (*health.HealthStatus, string) {
		script := s.exactScript(obj, script)
		return runScript(obj, script.Text, useOpenLibs), script.Name
	}, err
}

// runScript returns the answer of script alone: nil stays nil, also for a kind that has a Go check.
func runScript(obj *unstructured.Unstructured, script string, useOpenLibs bool) *health.HealthStatus {
	// An exact key beats every other check, unless its script is empty.
	key := kinds.Name(obj.GroupVersionKind().GroupKind())
	result := healthcheck.For(argocdcm.Overrides{key: {HealthLua: cmp.Or(script, "return"), UseOpenLibs: useOpenLibs}}).Judge(obj)
	switch {
	case result.Declined.Source != "":
		return nil
	case result.Err == nil:
		return result.Status
	}
	// A suite may expect Lua's own words, so only the hint about useOpenLibs is added to them.
	message := errors.Unwrap(result.Err).Error()
	if scriptErr, ok := errors.AsType[*healthvm.Error](result.Err); ok && strings.Contains(scriptErr.Hint, "useOpenLibs") {
		message += " (" + scriptErr.Hint + ")"
	}
	return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: message}
}

// exactScript follows Argo CD's tree of scripts, where one in GROUP/KIND beats one in a wildcard directory, even for
// the latter's own tests.
func (s *Suite) exactScript(obj *unstructured.Unstructured, own manifest.File) manifest.File {
	name := kinds.Name(obj.GroupVersionKind().GroupKind())
	if dir, _ := filepath.Abs(s.beside(".")); filepath.Base(dir) == "_" && filepath.IsLocal(name) {
		if exact, err := manifest.ReadFile(s.beside(filepath.Join("..", "..", name, scriptFile))); err == nil {
			return exact
		}
	}
	return own
}

// Ranked returns the check that the controller would choose for each resource.
func Ranked(checks *healthcheck.Checks) Subject {
	return func(obj *unstructured.Unstructured) (*health.HealthStatus, string) {
		result := checks.Judge(obj)
		switch byScript := result.Check.Script != ""; {
		case byScript && result.Err != nil:
			return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: result.Err.Error()}, result.Check.String()
		case byScript && result.Status != nil:
			return result.Status, result.Check.String()
		}
		v := verdict.New(obj, result)
		if v.Status == "" {
			return nil, cmp.Or(result.Declined, result.Check).String()
		}
		return &health.HealthStatus{Status: v.Status, Message: v.Message}, v.Check
	}
}
