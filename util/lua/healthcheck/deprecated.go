package healthcheck

import (
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// Attribute finds the check behind an error that health.GetResourceHealth returned for obj, given Checks as the
// override. What did not come from a script came from the Go check.
//
// Deprecated: the Result of Checks.Judge names the check.
func Attribute(obj *unstructured.Unstructured, err error) *Error {
	if scriptErr, ok := errors.AsType[*Error](err); ok {
		return scriptErr
	}
	return &Error{Check: healthmatch.Check{Source: healthmatch.SourceGo, Key: lua.GetConfigMapKey(obj.GroupVersionKind())}, Err: err}
}
