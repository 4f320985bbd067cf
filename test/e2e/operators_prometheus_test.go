package e2e

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/e2e/guest"
)

const monitoringAPI = "monitoring.coreos.com/v1"

// syncOnePod is a step whose spec needs one more pod to start.
func syncOnePod(t *testing.T, s *subject, spec string) func() {
	t.Helper()
	return func() {
		s.sync(t, spec, "")
		// The operator gives no message for a pod that no kubelet has seen.
		s.awaitWhere(t, progressing, "with a pending pod", func(string) bool {
			pending, _, _ := unstructured.NestedInt64(s.seen.Object, "status", "unavailableReplicas")
			return pending > 0
		})
		gate(t, s, func() error { return guest.StartPod(t.Context(), argo.Kube, s.app.Name, strings.ToLower(s.kind)) })
	}
}

func TestRealOperatorPrometheus(t *testing.T) {
	s := operatorScenario(t, monitoringAPI, "Prometheus", "scaled")
	// Without a selector, the operator leaves the configuration to the user, and never reads additionalScrapeConfigs.
	spec := func(fields string) string { return "{serviceMonitorSelector: {}, " + fields + "}" }
	s.runStep(t, "install", healthy, syncOnePod(t, s, spec("replicas: 1")))
	// After an edit of the pod template, the operator at first reports exactly what it does when that has rolled out.
	s.runStep(t, "edit", healthy, syncOnePod(t, s, spec("replicas: 2")))
	// During a retry the operator can report Reconciled=True. Only the missing replica then tells it from a ready one.
	s.runStep(t, "failure", progressing, func() {
		s.sync(t, spec("replicas: 3, additionalScrapeConfigs: {name: absent, key: jobs}"), "", shortGrace)
		requireLastingFailure(t, s, "absent")
	})
	s.runStep(t, "repair", healthy, syncOnePod(t, s, spec("replicas: 3")))
}

func TestRealOperatorAlertmanagerWhosePodNeverStarts(t *testing.T) {
	s := operatorScenario(t, monitoringAPI, "Alertmanager", "stuck")
	s.runStep(t, "failure", degraded, func() {
		s.sync(t, "{replicas: 1}", "", shortGrace)
		requireLastingFailure(t, s, "")
	})
	s.runStep(t, "repair", healthy, syncOnePod(t, s, "{replicas: 1}"))
}
