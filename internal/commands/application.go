package commands

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/ignore"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// overallHealth returns the health of an Application that holds these resources: the worst of those that count.
func overallHealth(verdicts []verdict) health.HealthStatusCode {
	worst := health.HealthStatusHealthy
	for _, v := range verdicts {
		if v.NotCounted == "" && health.IsWorse(worst, v.Status) {
			worst = v.Status
		}
	}
	return worst
}

// whyNotCounted follows the controller's setApplicationHealth, which is not exported. The e2e suite compares the two.
func whyNotCounted(obj *unstructured.Unstructured, status health.HealthStatusCode) string {
	isApplication := obj.GroupVersionKind().GroupKind() == appv1.ApplicationSchemaGroupVersionKind.GroupKind()
	switch {
	case hook.Skip(obj):
		return "skipped"
	case hook.IsHook(obj) || ignore.Ignore(obj):
		return "hook"
	case obj.GetAnnotations()[common.AnnotationIgnoreHealthCheck] == "true":
		return "ignore-healthcheck"
	case isApplication && (status == health.HealthStatusMissing || status == health.HealthStatusUnknown):
		return "child Application"
	}
	return ""
}
