package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// envStock is the stock argocd binary, which `make test-switch` builds.
const envStock = "E2E_ARGOCD_STOCK"

// runOnApps runs argocd-health on the cluster, and returns its output once it has ended with the exit code.
func runOnApps(tb testing.TB, exit int, args ...string) string {
	tb.Helper()
	cmd := exec.CommandContext(tb.Context(), os.Getenv(envCLI), slices.Concat([]string{"--kubeconfig", writeKubeconfig(tb), "-n", cluster.Namespace}, args)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = []string{"HOME=" + tb.TempDir()}, &stderr
	stdout, err := cmd.Output()
	require.Equal(tb, exit, cmd.ProcessState.ExitCode(), "%v: %s%s", err, stdout, &stderr)
	return string(stdout)
}

func TestCLISaysWhatASyncWaitsFor(t *testing.T) {
	cliScenario(t)
	app := deploy(t, gateOverrides("Healthy"), manifest(gateAPIVersion, "Gate", "gate", "")+manifest("v1", "ConfigMap", "gated", `argocd.argoproj.io/sync-wave: "1"`))
	require.NoError(t, fixture.Await(t.Context(), "the sync to wait for the gate", func() (bool, error) {
		a, err := app.Refresh(t.Context())
		return err == nil && a.Status.Health.Status == health.HealthStatusProgressing && a.Status.OperationState != nil &&
			strings.Contains(a.Status.OperationState.Message, "waiting for"), err
	}))
	shown := runOnApps(t, 1, "app", app.Name)
	assert.Contains(t, shown, app.Name+" is Progressing\n\n")
	assert.Regexp(t, `It waits for:\n.*\ngates.example.com/Gate +\S+/gate +Progressing +wildcard override "gates.example.com/\*"\n`, shown)

	openGate(t, app)
	require.NoError(t, app.AwaitSynced(t.Context()))
	assert.Equal(t, "Application argocd/"+app.Name+" is Healthy\n\nNo check, so no health: ConfigMap\n", runOnApps(t, 0, "app", app.Name))

	// This user may read Argo CD's namespace, and nothing else.
	roles, err := kube.SplitYAML([]byte(strings.ReplaceAll(`---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: NAME, namespace: argocd}, rules: [{apiGroups: ["*"], resources: ["*"], verbs: [get]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: NAME, namespace: argocd}, roleRef: {kind: Role, name: NAME}, subjects: [{kind: User, name: NAME}]}`,
		"NAME", app.Name)))
	require.NoError(t, err)
	for _, role := range roles {
		require.NoError(t, argo.Kube.Create(t.Context(), role))
	}
	shown = runOnApps(t, 1, "app", app.Name, "--as", app.Name)
	assert.Contains(t, shown, " is Unknown\n")
	assert.Regexp(t, `Not read: gates.example.com/Gate: .* is forbidden`, shown)
}

// startStock puts a cluster that runs stock in place of the shared one, and returns a function that switches its controller.
func startStock(t *testing.T) (switchController func()) {
	t.Helper()
	if os.Getenv(envStock) == "" || os.Getenv(envControlPlane) == "" {
		t.Skipf("%s is not set; run `make test-switch`", envStock)
	}
	binary := filepath.Join(t.TempDir(), "argocd")
	require.NoError(t, os.Symlink(os.Getenv(envStock), binary))
	c, err := cluster.StartLocal(t.Context(), cluster.LocalOptions{Argocd: binary, ControlPlaneDir: os.Getenv(envControlPlane)})
	require.NoError(t, err)
	shared := argo
	t.Cleanup(func() {
		argo = shared
		assert.NoError(t, c.Stop())
	})
	argo, err = fixture.New(c)
	require.NoError(t, err)
	return func() {
		require.NoError(t, os.Remove(binary))
		require.NoError(t, os.Symlink(os.Getenv(envArgocd), binary))
		require.NoError(t, argo.RestartController(t.Context()))
	}
}

// observe returns the status of each Application, and of each resource under APPLICATION/NAME.
func observe(ctx context.Context, apps map[string]*fixture.App) (map[string]health.HealthStatusCode, error) {
	statuses := map[string]health.HealthStatusCode{}
	for _, app := range apps {
		a, err := app.Refresh(ctx)
		if err != nil {
			return nil, err
		}
		statuses[app.Name] = a.Status.Health.Status
		for _, r := range a.Status.Resources {
			if statuses[app.Name+"/"+r.Name] = ""; r.Health != nil {
				statuses[app.Name+"/"+r.Name] = r.Health.Status
			}
		}
	}
	return statuses, nil
}

func TestDiffPredictsTheSwitchFromStock(t *testing.T) {
	switchController := startStock(t)
	cliScenario(t)
	composite := func(annotations, synced, reason string) string {
		return manifest("platform.example.org/v1", "XCache", "cache", annotations) + fmt.Sprintf(
			"spec: {compositionRef: {name: a}}\nstatus: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: %q, reason: %s}]}\n", synced, reason)
	}
	later := manifest("v1", "ConfigMap", "later", `argocd.argoproj.io/sync-wave: "1"`)
	overrides := always("*.db.example.com/*", "Degraded") + always("*.example.com/*", "Healthy") +
		override("example.net/Report", "return {status = 'Degraded', message = {'a', 'list'}}")
	apps := map[string]*fixture.App{}
	for name, manifests := range map[string]string{
		"ready":     composite("", "True", "ReconcileSuccess") + later,
		"paused":    composite(`crossplane.io/paused: "true"`, "False", "ReconcilePaused") + later,
		"broken":    composite("", "False", "ReconcileError") + later,
		"last":      composite(`argocd.argoproj.io/sync-wave: "2"`, "False", "ReconcileError") + later,
		"chance":    manifest("sql.db.example.com/v1", "Replica", "replica", ""),
		"runtime":   manifest("example.net/v1", "Report", "report", ""),
		"unchanged": manifest("shop.example.com/v1", "Gadget", "gadget", "") + later,
	} {
		apps[name] = deploy(t, overrides, manifests)
	}
	for name, app := range apps {
		require.NoError(t, app.AwaitSynced(t.Context()), "%s syncs on stock", name)
	}
	before, err := observe(t.Context(), apps)
	require.NoError(t, err)

	type verdict struct{ Status health.HealthStatusCode }
	var prediction struct {
		Changes []struct {
			Application, Name string
			Before            []verdict
			After             verdict
		}
		Applications []struct {
			Name   string
			Before []health.HealthStatusCode
			After  health.HealthStatusCode
			Waves  []struct{ After string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(runOnApps(t, 1, "diff", "--apps", "-o", "json")), &prediction))
	t.Log("\n" + runOnApps(t, 1, "diff", "--apps"))
	require.Len(t, prediction.Applications, len(apps))
	require.Len(t, prediction.Changes, len(apps)-1)
	predicted, waves := maps.Clone(before), map[string]string{}
	for _, change := range prediction.Changes {
		name := strings.TrimPrefix(change.Application, cluster.Namespace+"/") + "/" + change.Name
		assert.Contains(t, change.Before, verdict{before[name]}, name)
		predicted[name] = change.After.Status
	}
	for _, app := range prediction.Applications {
		assert.Contains(t, app.Before, before[app.Name])
		predicted[app.Name] = app.After
		for _, wave := range app.Waves {
			waves[app.Name] = wave.After
		}
	}
	assert.Equal(t, map[string]string{apps["paused"].Name: "waits", apps["broken"].Name: "fails"}, waves)

	switchController()
	after, err := observe(t.Context(), apps)
	require.NoError(t, err)
	assert.Equal(t, predicted, after)
	assert.NotEqual(t, before, after)

	for name, app := range apps {
		require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{}))
		a, err := app.AwaitRest(t.Context(), func(state *appv1.OperationState) bool {
			return waves[app.Name] == "waits" && strings.Contains(state.Message, "waiting for healthy state of platform.example.org/XCache")
		})
		require.NoError(t, err)
		want := map[string]synccommon.OperationPhase{"": synccommon.OperationSucceeded, "waits": synccommon.OperationRunning, "fails": synccommon.OperationFailed}
		assert.Equal(t, want[waves[app.Name]], a.Status.OperationState.Phase, name)
	}
}

// BenchmarkCLIOnApplications has 200 Applications of 50 resources, in a namespace that the controller does not watch.
func BenchmarkCLIOnApplications(b *testing.B) {
	if argo == nil {
		b.Skipf("%s is not set; run `make bench-cli`", envArgocd)
	}
	const namespace, applications, each, kinds = "fleet", 200, 50, 10
	bucket := func(i int) string {
		return manifest("s3.fleet.upbound.io/v1", fmt.Sprint("Bucket", i%kinds), fmt.Sprint("bucket-", i), "") +
			"spec: {forProvider: {region: a}}\nstatus: {conditions: [{type: Ready, status: 'True'}, {type: Synced, status: 'False', reason: ReconcilePaused}]}\n"
	}
	var manifests strings.Builder
	for i := range each {
		manifests.WriteString(bucket(i))
	}
	objects, err := kube.SplitYAML([]byte(manifests.String()))
	require.NoError(b, err)
	require.NoError(b, argo.InstallKinds(objects))
	require.NoError(b, argo.SetOverrides(b.Context(), ""))
	require.NoError(b, argo.Kube.Create(b.Context(), &corev1.Namespace{Name: namespace}))
	var creations errgroup.Group
	creations.SetLimit(16)
	for i := range applications {
		app := &appv1.Application{Name: fmt.Sprint("fleet-", i), Namespace: namespace}
		app.Spec.Destination.Server, app.Status.Sync.Status = appv1.KubernetesInternalAPIServerAddr, appv1.SyncStatusCodeSynced
		app.Status.ControllerNamespace = cluster.Namespace
		require.NoError(b, argo.Kube.Create(b.Context(), &corev1.Namespace{Name: app.Name}))
		for wave, obj := range objects {
			obj, gvk := obj.DeepCopy(), obj.GroupVersionKind()
			obj.SetNamespace(app.Name)
			app.Status.Resources = append(app.Status.Resources, appv1.ResourceStatus{
				Group: gvk.Group, Version: gvk.Version, Kind: gvk.Kind, Namespace: app.Name, Name: obj.GetName(), SyncWave: int64(wave % 3),
			})
			creations.Go(func() error { return argo.Kube.Create(b.Context(), obj) })
		}
		creations.Go(func() error { return argo.Kube.Create(b.Context(), app) })
	}
	require.NoError(b, creations.Wait())

	for args, want := range map[string]string{
		"diff --apps -A":                "10000 of 10000 resources will change, in 200 of 200 Applications.",
		"app " + namespace + "/fleet-7": "50 of 50 resources",
	} {
		b.Run(strings.Fields(args)[0], func(b *testing.B) {
			var before, after syscall.Rusage
			require.NoError(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &before))
			for b.Loop() {
				require.Contains(b, runOnApps(b, 1, strings.Fields(args)...), want)
			}
			require.NoError(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &after))
			cpu := time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
			b.ReportMetric(cpu.Seconds()/float64(b.N), "cpu-s/op")
		})
	}
}
