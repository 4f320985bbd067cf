package parity

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	log "github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthobserver"
	"argocd-health/util/lua/healthcheck"
)

// BenchmarkMetrics judges a resource as the controller does, beside the bare check. The check of a kind that has none
// costs next to nothing, so that case shows what the metrics add more precisely than the others can.
func BenchmarkMetrics(b *testing.B) {
	ready := map[string]any{"conditions": []any{map[string]any{"type": "Ready", "status": "True", "message": "Certificate is up to date and has not expired"}}}
	certificate := object("cert-manager.io", "Certificate")
	certificate.Object["status"] = ready

	for _, tt := range []struct {
		name string
		obj  *unstructured.Unstructured
		want health.HealthStatusCode
	}{
		{"check=script", certificate, health.HealthStatusHealthy},
		{"check=go", object("batch", "Job"), health.HealthStatusProgressing},
		{"check=none", object("", "ConfigMap"), ""},
	} {
		b.Run(tt.name, func(b *testing.B) {
			bare, observed := healthcheck.For(nil), healthobserver.For(nil, log.NewEntry(log.New()))
			if tt.want != "" {
				status, err := health.GetResourceHealth(tt.obj, observed)
				require.NoError(b, err)
				require.Equal(b, tt.want, status.Status)
			}
			without := newTimer(func() { _, _ = health.GetResourceHealth(tt.obj, bare) })
			with := newTimer(func() { _, _ = health.GetResourceHealth(tt.obj, observed) })
			for b.Loop() {
				without.turn()
				with.turn()
			}
			added := with.nanoseconds() - without.nanoseconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(without.nanoseconds(), "bare-ns")
			b.ReportMetric(added, "added-ns")
			b.ReportMetric(100*added/without.nanoseconds(), "%added")
			b.ReportMetric(testing.AllocsPerRun(100, with.work)-testing.AllocsPerRun(100, without.work), "added-allocs")
		})
	}
}
