package healthcheck

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/util/lua/healthmatch"
)

func TestOnlyAGoCheckThatWaitsNeedsTheManifest(t *testing.T) {
	const (
		hpa       = "apiVersion: autoscaling/v2\nkind: HorizontalPodAutoscaler\n"
		daemonSet = "apiVersion: apps/v1\nkind: DaemonSet\n"
		pod       = "apiVersion: v1\nkind: Pod\n"

		healthy, progressing, degraded = health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusDegraded
	)
	for _, tt := range []struct {
		manifest string
		status   health.HealthStatusCode
		want     bool
	}{
		{hpa + `status: {conditions: [{type: ScalingActive, status: "False", reason: AmbiguousSelector}]}`, healthy, true},
		{hpa + `status: {conditions: [{type: ScalingActive, status: "False", reason: FailedGetPodsMetric}]}`, progressing, true},
		{hpa + `status: {conditions: [{type: ScalingActive, status: "False", reason: AmbiguousSelector}]}`, degraded, false},
		{hpa + `status: {conditions: [{type: ScalingActive, status: "False", reason: ScalingDisabled}]}`, healthy, false},
		{hpa + `status: {conditions: [{type: ScalingActive, status: "True"}]}`, healthy, false},
		{daemonSet + "status: {desiredNumberScheduled: 10, numberAvailable: 9}", healthy, true},
		{daemonSet + "status: {desiredNumberScheduled: 10, numberAvailable: 9}", progressing, false},
		{daemonSet + "status: {desiredNumberScheduled: 11, numberAvailable: 10}", healthy, false},
		{daemonSet + "status: {desiredNumberScheduled: 0}", healthy, false},
		{pod + "spec: {restartPolicy: Always}", progressing, true},
		{pod + "spec: {restartPolicy: Always}", healthy, false},
		{pod + "spec: {restartPolicy: Never}", progressing, false},
		{pod + "spec: {restartPolicy: Always}\nmetadata: {ownerReferences: [{controller: true}]}", progressing, false},
	} {
		objects, err := kube.SplitYAML([]byte(tt.manifest))
		require.NoError(t, err)
		result := Result{Check: healthmatch.Check{Source: healthmatch.SourceGo}, Status: &health.HealthStatus{Status: tt.status}}
		assert.Equal(t, tt.want, StandingOf(objects[0], result).Asks, "%s\n%s", tt.status, tt.manifest)

		result.Check.Source = healthmatch.SourceExactOverride
		assert.False(t, StandingOf(objects[0], result).Asks, tt.manifest)
	}
}
