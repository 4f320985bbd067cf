package parity

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	log "github.com/sirupsen/logrus"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	"argocd-health/util/lua/healthcheck"
)

// BenchmarkMetrics judges a resource as the controller does, beside the bare check. It compares fastest turns, since
// the difference is smaller than one pause.
func BenchmarkMetrics(b *testing.B) {
	certificate := parseObject(b, `
apiVersion: cert-manager.io/v1
kind: Certificate
status:
  conditions: [{type: Ready, status: "True", message: Certificate is up to date}]`)

	for _, tt := range []struct {
		name string
		obj  *unstructured.Unstructured
		want health.HealthStatusCode
	}{
		{"check=crossplane", managedResource(b, 3<<10).obj, health.HealthStatusHealthy},
		{"check=short-script", certificate, health.HealthStatusHealthy},
		{"check=go-on-empty-job", object("batch", "Job"), health.HealthStatusProgressing},
		{"check=none", object("", "ConfigMap"), ""},
	} {
		b.Run(tt.name, func(b *testing.B) {
			bare, observed := healthcheck.For(nil), healthreport.Observe(nil, log.NewEntry(log.New()))
			if tt.want != "" {
				status, err := health.GetResourceHealth(tt.obj, observed)
				require.NoError(b, err)
				require.Equal(b, tt.want, status.Status)
			}
			without := newTimer(func() { _, _ = health.GetResourceHealth(tt.obj, bare.Judge(tt.obj)) })
			with := newTimer(func() { _, _ = health.GetResourceHealth(tt.obj, observed) })
			// Turns of unequal length would meet the garbage collector unequally often.
			with.callsPerTurn = without.callsPerTurn
			for b.Loop() {
				without.turn()
				with.turn()
			}
			added := with.fastestNanoseconds() - without.fastestNanoseconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(without.fastestNanoseconds(), "bare-ns")
			b.ReportMetric(added, "added-ns")
			b.ReportMetric(100*added/without.fastestNanoseconds(), "%added")
			b.ReportMetric(testing.AllocsPerRun(100, with.work)-testing.AllocsPerRun(100, without.work), "added-allocs")
		})
	}
}
