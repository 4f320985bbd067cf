package suite

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/kinds"
	"argocd-health/internal/manifest"
	"argocd-health/internal/verdict"
	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/util/lua"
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
		return orUnknown(lua.VM{UseOpenLibs: useOpenLibs}.ExecuteHealthLua(obj, script.Text)), script.Name
	}, err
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
		if got := orUnknown(checks.GetResourceHealth(obj)); got != nil {
			return got, checks.CheckFor(obj).String()
		}
		v := verdict.Judge(checks, obj)
		if v.Status == "" {
			return nil, checks.CheckFor(obj).String()
		}
		return &health.HealthStatus{Status: v.Status, Message: v.Message}, v.Check
	}
}

func orUnknown(status *health.HealthStatus, err error) *health.HealthStatus {
	if err != nil {
		return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: err.Error()}
	}
	return status
}
