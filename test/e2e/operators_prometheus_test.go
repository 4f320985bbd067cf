package e2e

import "testing"

const monitoringAPI = "monitoring.coreos.com/v1"

func TestOperatorPrometheus(t *testing.T) {
	s := operatorScenario(t, monitoringAPI, "Prometheus", "scaled")
	// Each spec has one more replica, so it waits for one pod.
	scale := func(spec, says string) func() {
		return func() {
			s.sync(t, spec, "")
			gateOnPod(t, s, says, s.app.Name, "prometheus-scaled")
		}
	}

	s.runStep(t, "install", healthy, scale("{replicas: 1}", ""))
	s.runStep(t, "edit", healthy, scale("{replicas: 2}", "SomePodsNotReady"))
	s.runStep(t, "failure", healthy, func() {
		s.sync(t, "{replicas: 2, additionalScrapeConfigs: {name: absent, key: jobs}}", "", shortGrace)
		requireLastingFailure(t, s, "absent")
	})
	s.runStep(t, "repair", healthy, scale("{replicas: 3}", "SomePodsNotReady"))
}

func TestOperatorAlertmanagerWhosePodNeverStarts(t *testing.T) {
	s := operatorScenario(t, monitoringAPI, "Alertmanager", "stuck")
	s.runStep(t, "failure", degraded, func() {
		s.sync(t, "{replicas: 1}", "", shortGrace)
		requireLastingFailure(t, s, "")
	})
	s.runStep(t, "repair", healthy, func() {
		s.sync(t, "{replicas: 1}", "")
		gateOnPod(t, s, "NoPodReady", s.app.Name, "alertmanager-stuck")
	})
}

func TestOperatorPrometheusRollout(t *testing.T) {
	s := operatorScenario(t, monitoringAPI, "Prometheus", "rolled")
	for _, retention := range []string{"1d", "2d"} {
		s.runStep(t, "retention of "+retention, healthy, func() {
			s.sync(t, "{retention: "+retention+"}", "")
			gateOnPod(t, s, "NoPodReady", s.app.Name, "prometheus-rolled")
		})
	}
}
