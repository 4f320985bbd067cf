package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/builtins"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	earlyWave      = `argocd.argoproj.io/sync-wave: "-1"`
	readyAndSynced = `"conditions": [{"type": "Synced", "status": "True"}, {"type": "Ready", "status": "True"}]`
)

// dependency is a resource in an early wave, whose status the test writes as its operator would.
type dependency struct{ apiVersion, kind, spec string }

var (
	nodeGroup    = dependency{"eks.aws.m.upbound.io/v1beta1", "NodeGroup", "{forProvider: {region: us-east-1}}"}
	composite    = dependency{"platform.example.org/v1", "Network", "{crossplane: {compositionRef: {name: network}}}"}
	subscription = dependency{"operators.coreos.com/v1alpha1", "Subscription", "{name: etcd, source: community, sourceNamespace: olm}"}
)

func (d dependency) named(name, annotations string) string {
	return manifest(d.apiVersion, d.kind, name, annotations) + "spec: " + d.spec + "\n"
}

// deploy starts to sync the dependency and a ConfigMap in the next wave, and returns once the dependency exists.
func (d dependency) deploy(t *testing.T, overrides, annotations string) *fixture.App {
	t.Helper()
	app := deploy(t, overrides, d.named("dependency", annotations)+configMap("dependent", ""))
	awaitFirstWave(t, app)
	return app
}

func awaitFirstWave(t *testing.T, app *fixture.App) {
	t.Helper()
	_, err := app.Await(t.Context(), "the first wave", func(a *appv1.Application) bool {
		state := a.Status.OperationState
		return state != nil && (state.Phase.Completed() || state.SyncResult != nil && len(state.SyncResult.Resources) > 0)
	})
	require.NoError(t, err)
}

func (d dependency) setStatus(t *testing.T, app *fixture.App, fields string) {
	t.Helper()
	patchResource(t, app, d.apiVersion, d.kind, "dependency", `{"status": {`+fields+`}}`)
}

// healthIn returns nil if the dependency has no health.
func (d dependency) healthIn(application *appv1.Application) *appv1.HealthStatus {
	for _, resource := range application.Status.Resources {
		if resource.Kind == d.kind {
			return resource.Health
		}
	}
	return nil
}

// requireHoldsWave waits for the dependency to be Progressing with the message, and sees that the sync goes no further.
func (d dependency) requireHoldsWave(t *testing.T, app *fixture.App, message string) {
	t.Helper()
	require.NoError(t, fixture.Await(t.Context(), "the message "+message, func() (bool, error) {
		application, err := app.Refresh(t.Context())
		if err != nil {
			return false, err
		}
		verdict := d.healthIn(application)
		return application.Status.OperationState.Phase.Completed() ||
			verdict != nil && verdict.Status == health.HealthStatusProgressing && verdict.Message == message, nil
	}))
	requireWaveHeld(t, app)
}

func requireWaveHeld(t *testing.T, app *fixture.App) {
	t.Helper()
	// Each refresh also resumes the sync.
	for range 3 {
		application, err := app.Refresh(t.Context())
		require.NoError(t, err)
		require.Equal(t, synccommon.OperationRunning, application.Status.OperationState.Phase, application.Status.OperationState.Message)
	}
	require.False(t, dependentExists(t, app), "the next wave was released")
}

func dependentExists(t *testing.T, app *fixture.App) bool {
	t.Helper()
	err := argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: "dependent"}, &corev1.ConfigMap{})
	require.NoError(t, client.IgnoreNotFound(err))
	return !apierrors.IsNotFound(err)
}

func TestWaveWaitsForBuiltinChecks(t *testing.T) {
	type step struct{ status, message string }
	for _, tt := range []struct {
		dependency
		// The first step is the resource as it is created.
		waits []step
		ready string
	}{
		{nodeGroup, []step{
			{"", "Provisioning ..."},
			{`"conditions": [{"type": "Synced", "status": "False", "message": "cannot resolve references"}]`, "cannot resolve references"},
			{readyAndSynced + `, "atProvider": {"status": "CREATING"}`, "Provider reports status: CREATING"},
		}, `"atProvider": {"status": "ACTIVE"}`},
		{composite, []step{
			{"", "Provisioning ..."},
			{`"conditions": [{"type": "Ready", "status": "False", "message": "Unready resources: subnet"}]`, "Unready resources: subnet"},
		}, readyAndSynced},
		// The resolver's error is about another catalog, and stays after the install.
		{subscription, []step{
			{"", "Waiting for OLM to resolve etcd"},
			{
				`"conditions": [{"type": "ResolutionFailed", "status": "True", "reason": "ErrorPreventedResolution", "message": "certified is down"}]`,
				"Waiting for OLM to resolve etcd: certified is down",
			},
			// This failure is old, and has grace only because managedFields show that the sync has just written the spec.
			{`"lastUpdated": "2020-01-01T00:00:00Z", "conditions": [{"type": "BundleUnpackFailed", "status": "True", "message": "timed out"}]`, "timed out"},
			{`"state": "UpgradePending", "currentCSV": "etcd.v1"`, "Waiting for etcd.v1: UpgradePending"},
		}, `"state": "AtLatestKnown", "installedCSV": "etcd.v1"`},
	} {
		t.Run(tt.kind, func(t *testing.T) {
			scenario(t)
			app := tt.deploy(t, "", earlyWave)
			for _, wait := range tt.waits {
				if wait.status != "" {
					tt.setStatus(t, app, wait.status)
				}
				tt.requireHoldsWave(t, app, wait.message)
			}
			if tt.dependency == subscription {
				createIn(t, app, operatorVersion("Succeeded"))
			}
			tt.setStatus(t, app, tt.ready)
			require.NoError(t, app.AwaitSynced(t.Context()))
			assert.True(t, dependentExists(t, app))
		})
	}
}

func TestWaveFailsOnProviderState(t *testing.T) {
	scenario(t)
	app := nodeGroup.deploy(t, "", earlyWave)
	nodeGroup.setStatus(t, app, readyAndSynced+`, "atProvider": {"status": "CREATE_FAILED"}`)
	requireWaveFails(t, app, "Provider reports status: CREATE_FAILED")
}

func TestOptingCompositesOutOfWaves(t *testing.T) {
	t.Run("an override that returns nil releases the wave", func(t *testing.T) {
		scenario(t)
		app := composite.deploy(t, override("platform.example.org/*", "return nil"), earlyWave)
		require.NoError(t, app.AwaitSynced(t.Context()))
		application, err := app.Refresh(t.Context())
		require.NoError(t, err)
		assert.Nil(t, composite.healthIn(application))
	})
	t.Run("ignore-healthcheck does not", func(t *testing.T) {
		scenario(t)
		requireWaveHeld(t, composite.deploy(t, "", earlyWave+`, argocd.argoproj.io/ignore-healthcheck: "true"`))
	})
}

// Each case costs a start of argocd, so this takes one for each status. test/cli has them all.
func TestAdminCommandOnBuiltinCases(t *testing.T) {
	scenario(t)
	emptySettings := filepath.Join(t.TempDir(), "argocd-cm.yaml")
	require.NoError(t, os.WriteFile(emptySettings, []byte(manifest("v1", "ConfigMap", "argocd-cm", "")), 0o600))
	cases, err := builtins.Load("../builtins/testdata/*/*.yaml")
	require.NoError(t, err)
	byStatus := map[health.HealthStatusCode]builtins.Case{}
	for _, c := range cases {
		byStatus[c.Want] = c
	}
	for _, c := range byStatus {
		t.Run(filepath.Base(c.File), func(t *testing.T) {
			// These never touch the cluster.
			t.Parallel()
			// The file lacks the dates that the case's age gives.
			text, err := c.Object.MarshalJSON()
			require.NoError(t, err)
			resource := filepath.Join(t.TempDir(), "resource.json")
			require.NoError(t, os.WriteFile(resource, text, 0o600))
			verdict := judge(t, resource, emptySettings)
			assert.Contains(t, verdict, "STATUS: "+string(c.Want)+"\n")
			assert.Contains(t, verdict, c.Says)
		})
	}
}
