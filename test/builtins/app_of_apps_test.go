package builtins

import (
	"cmp"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	jsonpatch "github.com/evanphx/json-patch"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"argocd-health/examples"
	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

const settledChild = `
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: child, namespace: argocd}
spec:
  source: {repoURL: r, path: p, targetRevision: v1}
  destination: {server: s, namespace: a}
status:
  reconciledAt: "2026-01-01T00:00:00Z"
  health: {status: Healthy}
  sync:
    status: Synced
    revision: abc
    comparedTo:
      source: {repoURL: r, path: p, targetRevision: v1}
      destination: {server: s, namespace: a}
  operationState:
    phase: Succeeded
    syncResult: {revision: abc, source: {repoURL: r, path: p, targetRevision: v1}}
`

func TestAppOfAppsExample(t *testing.T) {
	text, err := examples.Files.ReadFile("app-of-apps/argocd-cm.yaml")
	require.NoError(t, err)
	var settings corev1.ConfigMap
	require.NoError(t, yaml.UnmarshalStrict(text, &settings))
	stock := lua.ResourceHealthOverrides{"argoproj.io/Application": {HealthLua: settings.Data["resource.customizations.health.argoproj.io_Application"]}}

	for _, tt := range []struct {
		name, patch string
		want        health.HealthStatusCode
	}{
		{"settled", `{}`, "Healthy"},
		{"just created", `{status: null}`, "Progressing"},
		{"Healthy with nothing applied yet", `{status: {sync: {status: OutOfSync}, operationState: null}}`, "Progressing"},
		{"a new revision that it has not seen", `{spec: {source: {targetRevision: v2}}}`, "Progressing"},
		{"new Helm values that it has not seen", `{spec: {source: {helm: {valuesObject: {replicas: 2}}}}}`, "Progressing"},
		{"a Helm value turned off", `{spec: {source: {helm: {valuesObject: {tls: false}}}}}`, "Progressing"},
		{"a removed field that it has not seen", `{spec: {source: {path: null}}}`, "Progressing"},
		{"a new destination that it has not seen", `{spec: {destination: {namespace: b}}}`, "Progressing"},
		{"empty values in its spec", `{spec: {sources: [], source: {chart: "", directory: {recurse: false, jsonnet: {}}}}}`, "Healthy"},
		{"sources that it has not seen", `{spec: {sources: [{repoURL: r}]}}`, "Progressing"},
		{"sources that it has seen", `{spec: {sources: [{repoURL: r}]}, status: {sync: {comparedTo: {sources: [{repoURL: r}]}}}}`, "Healthy"},
		{"hydrated", `{spec: {source: null, sourceHydrator: {syncSource: {path: p, targetBranch: v1}}}}`, "Healthy"},
		{"a sync requested", `{operation: {sync: {}}}`, "Progressing"},
		{"Degraded while hooks run", `{status: {health: {status: Degraded}, operationState: {phase: Running}}}`, "Progressing"},
		{"a failed hook", `{status: {operationState: {phase: Failed}}}`, "Degraded"},
		{"a failed dry run", `{status: {operationState: {phase: Failed, operation: {sync: {dryRun: true}}}}}`, "Healthy"},
		{"a failed sync of an older commit", `{status: {sync: {status: OutOfSync, revision: def}, operationState: {phase: Failed}}}`, "Progressing"},
		{"a failed sync whose fix it has not seen", `{spec: {source: {path: q}}, status: {operationState: {phase: Failed}}}`, "Progressing"},
		{"cannot be rendered", `{status: {sync: {status: Unknown}, conditions: [{type: ComparisonError, message: why}]}}`, "Progressing"},
		{"a warning", `{status: {conditions: [{type: OrphanedResourceWarning}]}}`, "Healthy"},
		{"Degraded", `{status: {health: {status: Degraded}}}`, "Degraded"},
		{"Suspended", `{status: {health: {status: Suspended}}}`, "Suspended"},
		{"Missing", `{status: {health: {status: Missing}}}`, "Progressing"},
		{"manages itself", `{operation: {}, status: {resources: [{group: argoproj.io, kind: Application, namespace: argocd, name: child}]}}`, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			child, err := object(t, settledChild).MarshalJSON()
			require.NoError(t, err)
			patch, err := yaml.YAMLToJSON([]byte(tt.patch))
			require.NoError(t, err)
			child, err = jsonpatch.MergePatch(child, patch)
			require.NoError(t, err)

			obj := object(t, string(child))
			for _, build := range []health.HealthOverride{stock, healthcheck.For(stock).Judge(obj)} {
				verdict, err := build.GetResourceHealth(obj)
				require.NoError(t, err)
				assert.Equal(t, tt.want, cmp.Or(verdict, &health.HealthStatus{}).Status)
			}
		})
	}
}
