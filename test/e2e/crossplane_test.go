package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/crossplane"
	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/guest"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	packageAPI   = "pkg.crossplane.io/v1"
	podIsPending = "Deployment does not have minimum availability"
	webIsUnready = "Unready resources: web"
)

// appSpec selects the Composition that has the App's name.
func appSpec(s *subject, size string) string {
	return fmt.Sprintf("{size: %s, crossplane: {compositionRef: {name: %s}}}", size, s.name)
}

// web returns nil if the subject's Deployment does not exist.
func web(t *testing.T, s *subject) *unstructured.Unstructured {
	t.Helper()
	deployment := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "apps/v1", "kind": "Deployment"}}
	err := argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: s.app.Name, Name: "web"}, deployment)
	if apierrors.IsNotFound(err) {
		return nil
	}
	require.NoError(t, err)
	return deployment
}

func requirePruned(t *testing.T, s *subject) {
	t.Helper()
	require.NoError(t, s.app.AwaitSynced(t.Context()))
	require.NoError(t, fixture.Await(t.Context(), "the Deployment to go", func() (bool, error) { return web(t, s) == nil, nil }))
}

func TestCrossplanePackageInstallAndUpgrade(t *testing.T) {
	for _, kind := range []string{"Function", "Provider"} {
		t.Run(kind, func(t *testing.T) {
			platform := crossplaneScenario(t)
			s := newSubject(t, packageAPI, kind, "upgraded-"+strings.ToLower(kind))
			for _, version := range []string{"v1", "v2"} {
				require.NoError(t, platform.Cache(kind, s.name, version))
				s.sync(t, crossplane.PackageSpec(s.name, version), "")
				gateOnPod(t, s, podIsPending, crossplane.Namespace, s.name)
			}
		})
	}
}

func TestCrossplanePackageFailureAndRepair(t *testing.T) {
	platform := crossplaneScenario(t)
	s := newSubject(t, packageAPI, "Function", "repaired")
	s.sync(t, crossplane.PackageSpec(s.name, "absent"), "")
	s.await(t, degraded, "cannot unpack package")
	requireSyncFails(t, s, "cannot unpack package")

	require.NoError(t, platform.Cache(s.kind, s.name, "v1"))
	s.sync(t, crossplane.PackageSpec(s.name, "v1"), "")
	gateOnPod(t, s, podIsPending, crossplane.Namespace, s.name)
}

func TestCrossplanePodThatNeverStartsEndsDegraded(t *testing.T) {
	platform := crossplaneScenario(t)
	s := newSubject(t, packageAPI, "Provider", "crashing")
	require.NoError(t, platform.Cache(s.kind, s.name, "v1"))
	s.sync(t, crossplane.PackageSpec(s.name, "v1"), "")
	s.await(t, progressing, podIsPending)
	requireWaveHeld(t, s.app)

	// Ten minutes pass. Crossplane keeps a condition's time for as long as the rest of it stays the same.
	require.NoError(t, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pkg := s.current(t)
		conditions, _, _ := unstructured.NestedSlice(pkg.Object, "status", "conditions")
		for _, condition := range conditions {
			condition.(map[string]any)["lastTransitionTime"] = time.Now().Add(-10 * time.Minute).UTC().Format(time.RFC3339)
		}
		require.NoError(t, unstructured.SetNestedSlice(pkg.Object, conditions, "status", "conditions"))
		return argo.Kube.Status().Update(t.Context(), pkg)
	}))
	s.await(t, degraded, podIsPending)
	requireSyncFails(t, s, podIsPending)
}

func TestCrossplaneCompositeGatesWaveAndIsDeleted(t *testing.T) {
	forCompositeAndClaim(t, "gating", func(t *testing.T, e editable) {
		t.Helper()
		e.prune(t)
		e.await(t, gone, "", healthy)
		requirePruned(t, e.subject)
	})
}

// editable is a composite or claim whose Deployment is running. Its spec has a %s for more fields.
type editable struct {
	*subject
	spec, composition string
}

// forCompositeAndClaim sees each gate its first sync, and then runs test.
func forCompositeAndClaim(t *testing.T, prefix string, test func(t *testing.T, e editable)) {
	t.Helper()
	for _, tt := range []struct{ kind, compositeKind, spec, says string }{
		{"App", "App", "{size: small, crossplane: {compositionRef: {name: " + prefix + "-app}}, %s}", webIsUnready},
		{"Site", "XSite", "{size: small, compositionRef: {name: " + prefix + "-site}, %s}", "Claim is waiting for composite resource"},
	} {
		t.Run(tt.kind, func(t *testing.T) {
			crossplaneScenario(t)
			s := newSubject(t, platformAPI, tt.kind, prefix+"-"+strings.ToLower(tt.kind))
			e := editable{s, tt.spec, composition(s.name, tt.compositeKind, "1")}
			s.sync(t, fmt.Sprintf(e.spec, "image: first"), e.composition)
			gateOnPod(t, s, tt.says, s.app.Name, "web")
			test(t, e)
		})
	}
}

// requireEditHeld syncs more fields. Alone the subject is soon Healthy again, but in its Application it waits and says why.
func (e editable) requireEditHeld(t *testing.T, fields, says string, annotations ...string) {
	t.Helper()
	e.sync(t, fmt.Sprintf(e.spec, fields), e.composition, annotations...)
	e.await(t, healthy, "")
	_, err := e.app.Await(t.Context(), "the message "+says, func(a *appv1.Application) bool {
		verdict := dependency{kind: e.kind}.healthIn(a)
		return verdict != nil && verdict.Status == progressing && strings.Contains(verdict.Message, says)
	})
	require.NoError(t, err)
	requireWaveHeld(t, e.app)
}

func TestCrossplaneEditWaitsForComposedResource(t *testing.T) {
	forCompositeAndClaim(t, "rolled", func(t *testing.T, e editable) {
		t.Helper()
		e.requireEditHeld(t, "image: second", "Deployment web: Waiting for rollout to finish")
		require.NoError(t, guest.StartPod(t.Context(), argo.Kube, e.app.Name, "web"))
		require.NoError(t, e.app.AwaitSynced(t.Context()))
		require.True(t, dependentExists(t, e.app))
	})
}

func TestCrossplaneBrokenEditFailsItsSync(t *testing.T) {
	forCompositeAndClaim(t, "broken", func(t *testing.T, e editable) {
		t.Helper()
		const gaveUp = "exceeded its progress deadline"
		// A claim hands its annotations to its composite.
		e.requireEditHeld(t, "image: broken, deadline: 1", gaveUp, "argocd.argoproj.io/health-grace: 30s")
		requireSyncFails(t, e.subject, gaveUp)

		e.sync(t, fmt.Sprintf(e.spec, "image: first, deadline: 600"), e.composition)
		require.NoError(t, e.app.AwaitSynced(t.Context()))
	})
}

func TestCrossplaneCompositeBeforeItsComposition(t *testing.T) {
	crossplaneScenario(t)
	s := newSubject(t, platformAPI, "App", "early")
	s.sync(t, appSpec(s, "small"), "")
	s.await(t, progressing, `"early" not found`)
	require.NoError(t, create(t.Context(), composition(s.name, s.kind, "1")))
	gateOnPod(t, s, webIsUnready, s.app.Name, "web")
}

func TestCrossplaneCompositionEdit(t *testing.T) {
	crossplaneScenario(t)
	s := newSubject(t, platformAPI, "App", "edited")
	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "0"))
	gateOnPod(t, s, webIsUnready, s.app.Name, "web")

	// Whether the composite meets the new revision before that is validated is a race, so there are several edits.
	for edit := range 4 {
		edition := strconv.Itoa(edit + 1)
		s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, edition))
		require.NoError(t, fixture.Await(t.Context(), "the edit to reach the Deployment", func() (bool, error) {
			return web(t, s).GetLabels()["edition"] == edition, nil
		}))
		s.awaitSynced(t)
	}
}

func TestCrossplaneFunctionUpgradeUnderAComposite(t *testing.T) {
	platform := crossplaneScenario(t)
	s := newSubject(t, platformAPI, "App", "bystander")
	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "1"))
	gateOnPod(t, s, webIsUnready, s.app.Name, "web")

	require.NoError(t, platform.Cache("Function", functionName, "v2"))
	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "1")+
		manifest(packageAPI, "Function", functionName, earlyWave)+"spec: "+crossplane.PackageSpec(functionName, "v2")+"\n")
	require.NoError(t, guest.StartPod(t.Context(), argo.Kube, crossplane.Namespace, functionName))
	s.awaitSynced(t)
}

func TestCrossplaneCompositeFailureAndRepair(t *testing.T) {
	crossplaneScenario(t)
	s := newSubject(t, platformAPI, "App", "repaired")
	s.sync(t, appSpec(s, "unheard-of"), composition(s.name, s.kind, "1"))
	s.await(t, degraded, "returned a fatal result")
	requireSyncFails(t, s, "returned a fatal result")

	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "1"))
	gateOnPod(t, s, webIsUnready, s.app.Name, "web")
}

func TestCrossplanePause(t *testing.T) {
	crossplaneScenario(t)
	s := newSubject(t, platformAPI, "App", "paused")
	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "1"))
	gateOnPod(t, s, webIsUnready, s.app.Name, "web")

	patchResource(t, s.app, s.apiVersion, s.kind, s.name, `{"metadata": {"annotations": {"crossplane.io/paused": "true"}}}`)
	s.await(t, suspended, "paused", healthy)
	s.sync(t, appSpec(s, "small"), composition(s.name, s.kind, "1"))
	s.await(t, suspended, "paused")
	requireWaveHeld(t, s.app)

	patchResource(t, s.app, s.apiVersion, s.kind, s.name, `{"metadata": {"annotations": {"crossplane.io/paused": null}}}`)
	s.await(t, healthy, "", suspended)
	require.NoError(t, s.app.AwaitSynced(t.Context()))
}

func TestCrossplaneManagedResourceAndItsProviderConfig(t *testing.T) {
	crossplaneScenario(t)
	if !crossplaneOptions.WithProvider {
		t.Skip("the provider runs only in a private network, which hack/private-network.sh could not make")
	}
	s := newSubject(t, providerAPI, "Object", "managed")
	// The Object must name its Deployment's namespace, which comes with the Application.
	s.syncManifests(t, "")
	require.NoError(t, s.app.AwaitSynced(t.Context()))
	s.sync(t, `
  providerConfigRef: {kind: ProviderConfig, name: local}
  readiness: {policy: DeriveFromCelQuery, celQuery: "has(object.status.readyReplicas)"}
  forProvider: {manifest: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: `+s.app.Name+`}, spec: `+webSpec+`}}`, "")
	s.await(t, progressing, `"local" not found`)

	kubeconfig, err := os.ReadFile(argo.Cluster.(cluster.Host).Kubeconfig())
	require.NoError(t, err)
	credentials := &corev1.Secret{Name: "local", Namespace: s.app.Name, Data: map[string][]byte{"kubeconfig": kubeconfig}}
	require.NoError(t, argo.Kube.Create(t.Context(), credentials.DeepCopy()))
	require.NoError(t, create(t.Context(), fmt.Sprintf(`{"apiVersion": %q, "kind": "ProviderConfig", "metadata": {"name": "local", "namespace": %[2]q},
		"spec": {"credentials": {"source": "Secret", "secretRef": {"name": "local", "namespace": %[2]q, "key": "kubeconfig"}}}}`, providerAPI, s.app.Name)))
	gateOnPod(t, s, "Unavailable", s.app.Name, "web")

	// Without its credentials the deletion is stuck, and says why.
	require.NoError(t, argo.Kube.Delete(t.Context(), credentials))
	s.prune(t)
	s.await(t, degraded, "connect failed", healthy)
	require.NotNil(t, s.seen.GetDeletionTimestamp())
	require.NoError(t, argo.Kube.Create(t.Context(), credentials))
	s.await(t, gone, "", degraded)
	requirePruned(t, s)
}
