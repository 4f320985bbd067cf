package patched

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/gitops-engine/pkg/health/podstatus"
	"argocd-health/gitops-engine/pkg/health/specedit"
	"argocd-health/util/lua/healthcheck"
)

// GoCheck returns the patched build's Go check for a kind, or nil. A test compares its verdicts with the tree's.
func GoCheck(gvk schema.GroupVersionKind) healthcheck.GoCheck {
	stock := health.GetHealthCheckFunc(gvk)
	switch gvk.GroupKind().String() {
	case "DaemonSet.apps":
		return corrected(stock, correctDaemonSet)
	case "HorizontalPodAutoscaler.autoscaling":
		return corrected(stock, correctHPA)
	case "Job.batch":
		return corrected(stock, correctJob)
	case "Pod":
		return corrected(stock, correctPod)
	}
	return stock
}

// corrected runs stock first, so that an object that it cannot read gets its error. A nil correction keeps its verdict.
func corrected[T any](stock healthcheck.GoCheck, correct func(*T, *unstructured.Unstructured, *health.HealthStatus) *health.HealthStatus) healthcheck.GoCheck {
	return func(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
		verdict, err := stock(obj)
		if err != nil {
			return nil, err
		}
		var typed T
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &typed); err != nil {
			return nil, err
		}
		if correction := correct(&typed, obj, verdict); correction != nil {
			return correction, nil
		}
		return verdict, nil
	}
}

func correctDaemonSet(set *appsv1.DaemonSet, _ *unstructured.Unstructured, stock *health.HealthStatus) *health.HealthStatus {
	// Stock says Healthy with too few Pods only under OnDelete.
	available, desired := set.Status.NumberAvailable, set.Status.DesiredNumberScheduled
	awaitsDeletion := set.Status.UpdatedNumberScheduled < set.Status.CurrentNumberScheduled && time.Since(specedit.Last(set)) < 10*time.Minute
	if stock.Status != health.HealthStatusHealthy || available >= desired || 10*(desired-available) < desired || awaitsDeletion {
		return nil
	}
	message := fmt.Sprintf("Waiting for daemon set %q: %d of %d pods are available...", set.Name, available, desired)
	return &health.HealthStatus{Status: health.HealthStatusProgressing, Message: message}
}

// inactiveHPA has what an HPA reads for ten minutes after its condition ScalingActive got one of these reasons, or after an edit.
var inactiveHPA = map[string]health.HealthStatusCode{
	"AmbiguousSelector":                health.HealthStatusHealthy,
	"FailedGetContainerResourceMetric": health.HealthStatusProgressing,
	"InvalidMetricSourceType":          health.HealthStatusProgressing,
}

func correctHPA(hpa *autoscalingv2.HorizontalPodAutoscaler, _ *unstructured.Unstructured, stock *health.HealthStatus) *health.HealthStatus {
	conditions := hpa.Status.Conditions
	if hpa.APIVersion == "autoscaling/v1" {
		// It is absent, or stock has read it.
		_ = json.Unmarshal([]byte(hpa.Annotations["autoscaling.alpha.kubernetes.io/conditions"]), &conditions)
	}
	for _, c := range conditions {
		if status, ok := inactiveHPA[c.Reason]; ok && c.Type == autoscalingv2.ScalingActive && stock.Status != health.HealthStatusDegraded {
			if min(time.Since(c.LastTransitionTime.Time), time.Since(specedit.Last(hpa))) >= 10*time.Minute {
				status = health.HealthStatusDegraded
			}
			return &health.HealthStatus{Status: status, Message: c.Message}
		}
	}
	return nil
}

func correctJob(job *batchv1.Job, obj *unstructured.Unstructured, _ *health.HealthStatus) *health.HealthStatus {
	job.Status.Conditions = slices.DeleteFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool { return c.Status != corev1.ConditionTrue })
	// Neither can fail on a Job that stock has read.
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(job)
	verdict, _ := health.GetHealthCheckFunc(obj.GroupVersionKind())(&unstructured.Unstructured{Object: fields})
	return verdict
}

func correctPod(pod *corev1.Pod, obj *unstructured.Unstructured, stock *health.HealthStatus) *health.HealthStatus {
	if pod.Spec.RestartPolicy == corev1.RestartPolicyAlways || pod.Annotations[common.AnnotationIgnoreRestartPolicy] == "true" && !hook.IsHook(obj) {
		if failure := podstatus.StartFailure(pod, time.Now()); failure != "" {
			return &health.HealthStatus{Status: health.HealthStatusDegraded, Message: failure}
		}
	}
	if stock.Status == health.HealthStatusDegraded && stock.Message == "" {
		return &health.HealthStatus{Status: health.HealthStatusDegraded, Message: podstatus.LastExits(pod)}
	}
	return nil
}
