package healthcheck

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// Error is the failure of a check to give a verdict.
type Error struct {
	Check healthmatch.Check
	Err   error
}

// Error reads the same on every run, and after a round trip through JSON. It is stored in the Application's status,
// where any difference causes a write.
func (e *Error) Error() string {
	text := strings.TrimSpace(e.Err.Error())
	if scriptErr, ok := errors.AsType[*healthvm.Error](e.Err); ok && scriptErr.Hint != "" {
		text += " (" + scriptErr.Hint + ")"
	}
	return e.Check.String() + ": " + strings.ToValidUTF8(text, "\uFFFD")
}

func (e *Error) Unwrap() error {
	return e.Err
}

// Attribute finds the check behind an error that health.GetResourceHealth returned for obj, given Checks as the
// override. What did not come from a script came from the Go check.
func Attribute(obj *unstructured.Unstructured, err error) *Error {
	if scriptErr, ok := errors.AsType[*Error](err); ok {
		return scriptErr
	}
	return &Error{Check: healthmatch.Check{Source: healthmatch.SourceGo, Key: lua.GetConfigMapKey(obj.GroupVersionKind())}, Err: err}
}
