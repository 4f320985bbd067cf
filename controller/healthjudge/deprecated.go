// Package healthjudge forwards to healthcheck and healthreport, for programs that were written against it.
//
// Deprecated: use healthcheck.Checks.Judge.
package healthjudge

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Judge runs the script or the Go check of a resource.
type Judge struct {
	*healthcheck.Checks
}

// For returns the Judge for overrides.
func For(overrides map[string]appv1.ResourceOverride) Judge {
	return Judge{healthcheck.For(overrides)}
}

// GetResourceHealth is Checks.Judge as a health.HealthOverride.
func (j Judge) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	return j.Judge(obj).GetResourceHealth(obj)
}

// Failure describes an error that a Judge returned for obj.
func Failure(obj *unstructured.Unstructured, err error) healthreport.Failure {
	checkErr := healthcheck.Attribute(obj, err)
	return healthreport.FailureOf(obj, healthcheck.Result{Check: checkErr.Check, Err: checkErr})
}
