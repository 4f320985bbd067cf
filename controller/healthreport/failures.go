package healthreport

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

const (
	maxChecksShown = 10
	// maxErrorLength is in characters.
	maxErrorLength = 400

	// failurePrefix starts every summary.
	failurePrefix = "failed to get resource health for "
)

// Failure is a resource whose health check gave no verdict.
type Failure struct {
	Resource Resource
	// Check names the check. Failures are grouped by it.
	Check string
	// Revision changes when the check is edited, if that is known.
	Revision uint64
	Err      error
}

// checkError is an error that knows which check failed.
type checkError interface {
	error
	FailedCheck() (name string, revision uint64)
}

// FailureOf describes the error from judging obj. Unless the error names a check, the kind stands for it.
func FailureOf(obj *unstructured.Unstructured, err error) Failure {
	key := kube.GetResourceKey(obj)
	failure := Failure{Resource: Resource(key), Check: key.GroupKind().String(), Err: err}
	if named, ok := errors.AsType[checkError](err); ok {
		failure.Check, failure.Revision = named.FailedCheck()
		failure.Err = named
	}
	return failure
}

func (f Failure) subject() string {
	return fmt.Sprintf("%q with name %q in namespace %q", f.Resource.Kind, f.Resource.Name, f.Resource.Namespace)
}

func (f Failure) compare(other Failure) int {
	if order := f.Resource.Compare(other.Resource); order != 0 {
		return order
	}
	return cmp.Compare(f.Err.Error(), other.Err.Error())
}

// Summarize returns one error for all failures, or nil if there are none. It gives one example for each check, so that
// a check that fails for a thousand resources does not hide one that fails for one.
func Summarize(failures []Failure) error {
	if len(failures) == 0 {
		return nil
	}
	byCheck := map[string][]Failure{}
	for _, failure := range failures {
		byCheck[failure.Check] = append(byCheck[failure.Check], failure)
	}

	var parts []string
	var shown []error
	for _, check := range slices.Sorted(maps.Keys(byCheck))[:min(len(byCheck), maxChecksShown)] {
		example := slices.MinFunc(byCheck[check], Failure.compare)
		subject := example.subject()
		if others := len(byCheck[check]) - 1; others > 0 {
			subject += fmt.Sprintf(" and %d more", others)
		}
		parts = append(parts, subject+": "+shorten(example.Err.Error()))
		shown = append(shown, example.Err)
	}
	if hidden := len(byCheck) - len(parts); hidden > 0 {
		parts = append(parts, fmt.Sprintf("and %d more failing checks", hidden))
	}

	text := strings.Join(parts, "; ")
	if len(failures) > 1 {
		text = fmt.Sprintf("%d resources (see application-controller logs for each): %s", len(failures), text)
	}
	return &summary{text: failurePrefix + text, shown: shown}
}

// shorten makes text one line of bounded length.
func shorten(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if short := fmt.Sprintf("%.*s", maxErrorLength, text); short != text {
		return short + "..."
	}
	return text
}

type summary struct {
	text  string
	shown []error
}

func (s *summary) Error() string {
	return s.text
}

func (s *summary) Unwrap() []error {
	return s.shown
}
