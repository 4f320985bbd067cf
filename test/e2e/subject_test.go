package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/guest"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	healthy     = health.HealthStatusHealthy
	progressing = health.HealthStatusProgressing
	suspended   = health.HealthStatusSuspended
	degraded    = health.HealthStatusDegraded
	// gone stands for the verdict on an object's last version.
	gone = health.HealthStatusMissing

	// stepAnnotation counts the syncs, so that a version shows which of them it follows.
	stepAnnotation = "step"
)

var printedVerdict = regexp.MustCompile(`(?s)STATUS: (\w+)\nMESSAGE: (.*)\n`)

// subject is an object in the early wave of an Application. A scenario goes through all its versions in order, as the
// binary under test judges them. Argo CD itself would see only some.
type subject struct {
	apiVersion, kind, name string
	app                    *fixture.App
	versions               watch.Interface
	step                   int
	// reached is the status that was last waited for, and seen the last version that was judged.
	reached health.HealthStatusCode
	seen    *unstructured.Unstructured
	history []judgedVersion
}

type judgedVersion struct {
	json   []byte
	status health.HealthStatusCode
}

// newSubject starts to watch an object that does not exist yet. No other of its kind may have its name.
func newSubject(t *testing.T, apiVersion, kind, name string) *subject {
	t.Helper()
	kube, err := client.NewWithWatch(argo.RESTConfig(), client.Options{})
	require.NoError(t, err)
	list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": apiVersion, "kind": kind + "List"}}
	versions, err := kube.Watch(t.Context(), list, client.MatchingFields{"metadata.name": name})
	require.NoError(t, err)
	s := &subject{apiVersion: apiVersion, kind: kind, name: name, versions: versions, reached: progressing}
	t.Cleanup(func() {
		versions.Stop()
		if t.Failed() && len(s.history) > 0 {
			t.Logf("the last version that was judged: %s", s.history[len(s.history)-1].json)
		}
	})
	return s
}

// sync starts to sync the subject, the other manifests, and the dependent in the next wave.
func (s *subject) sync(t *testing.T, spec, others string, annotations ...string) {
	t.Helper()
	s.step++
	annotations = append(annotations, earlyWave, stepAnnotation+": "+strconv.Quote(strconv.Itoa(s.step)))
	s.syncManifests(t, manifest(s.apiVersion, s.kind, s.name, strings.Join(annotations, ", "))+"spec: "+spec+"\n"+others)
}

// prune starts a sync that deletes all but the dependent.
func (s *subject) prune(t *testing.T) {
	t.Helper()
	s.syncManifests(t, "")
}

func (s *subject) syncManifests(t *testing.T, manifests string) {
	t.Helper()
	manifests += manifest("v1", "ConfigMap", "dependent", "")
	if s.app == nil {
		s.app = deploy(t, "", manifests)
		return
	}
	require.NoError(t, client.IgnoreNotFound(argo.Kube.Delete(t.Context(), &corev1.ConfigMap{Name: "dependent", Namespace: s.app.Name})))
	require.NoError(t, s.app.SetManifests(t.Context(), manifests))
	require.NoError(t, s.app.StartSync(t.Context(), appv1.SyncOperation{Prune: true}))
}

// await judges versions until one has the status, with says in its message. Those before it must be Progressing, or have
// one of the statuses in meanwhile. One from before the last sync may also keep the status that it had reached.
func (s *subject) await(t *testing.T, want health.HealthStatusCode, says string, meanwhile ...health.HealthStatusCode) {
	t.Helper()
	s.awaitWhere(t, want, says, func(message string) bool { return strings.Contains(message, says) }, meanwhile...)
}

// awaitWhere is await with any test of the version, which is then in s.seen.
func (s *subject) awaitWhere(t *testing.T, want health.HealthStatusCode, what string, fits func(message string) bool, meanwhile ...health.HealthStatusCode) {
	t.Helper()
	for {
		verdict := s.judgeNext(t, string(want)+" "+what)
		isCurrent := s.seen.GetAnnotations()[stepAnnotation] == strconv.Itoa(s.step)
		if isCurrent && verdict.Status == want && fits(verdict.Message) {
			s.reached = want
			return
		}
		isAllowed := verdict.Status == progressing || slices.Contains(meanwhile, verdict.Status) || !isCurrent && verdict.Status == s.reached
		require.True(t, isAllowed, "a version is %s on the way to %s: %s", verdict.Status, want, verdict.Message)
	}
}

// awaitSynced waits for the subject to be Healthy and for the sync to succeed, and judges every version up to then.
func (s *subject) awaitSynced(t *testing.T) {
	t.Helper()
	s.await(t, healthy, "")
	require.NoError(t, s.app.AwaitSynced(t.Context()))
	require.True(t, dependentExists(t, s.app))
	s.catchUp(t, healthy, progressing)
}

func (s *subject) current(t *testing.T) *unstructured.Unstructured {
	t.Helper()
	current := s.seen.DeepCopy()
	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKeyFromObject(current), current))
	return current
}

// catchUp judges the versions up to the current one. Each must have one of the allowed statuses.
func (s *subject) catchUp(t *testing.T, allowed ...health.HealthStatusCode) {
	t.Helper()
	for current := s.current(t); s.seen.GetResourceVersion() != current.GetResourceVersion(); {
		verdict := s.judgeNext(t, "the current version")
		require.Contains(t, allowed, verdict.Status, verdict.Message)
	}
}

func (s *subject) judgeNext(t *testing.T, awaited string) (verdict health.HealthStatus) {
	t.Helper()
	var event watch.Event
	select {
	case event = <-s.versions.ResultChan():
	case <-time.After(fixture.WaitTimeout):
		require.FailNow(t, "no new version came", "waiting for %s", awaited)
	}
	require.IsType(t, s.seen, event.Object, "the watch ended: %v", event.Object)
	s.seen = event.Object.(*unstructured.Unstructured)
	if event.Type == watch.Deleted {
		return health.HealthStatus{Status: gone}
	}

	dir := t.TempDir()
	resource, settings := filepath.Join(dir, "resource.json"), filepath.Join(dir, "argocd-cm.yaml")
	text, err := json.Marshal(s.seen)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(resource, text, 0o600))
	require.NoError(t, os.WriteFile(settings, []byte(manifest("v1", "ConfigMap", "argocd-cm", "")), 0o600))
	out := judge(t, resource, settings)
	printed := printedVerdict.FindStringSubmatch(out)
	require.NotNil(t, printed, out)
	t.Logf("%s at generation %d: %s: %s", s.kind, s.seen.GetGeneration(), printed[1], printed[2])
	verdict = health.HealthStatus{Status: health.HealthStatusCode(printed[1]), Message: printed[2]}
	s.history = append(s.history, judgedVersion{text, verdict.Status})
	return verdict
}

// gate sees a subject that is Progressing hold its wave until release lets its work finish, and the sync succeed then.
func gate(t *testing.T, s *subject, release func() error) {
	t.Helper()
	requireWaveHeld(t, s.app)
	s.catchUp(t, progressing)
	require.NoError(t, release())
	s.awaitSynced(t)
}

// gateOnPod is gate for work that ends when a pending pod starts.
func gateOnPod(t *testing.T, s *subject, says, namespace, pod string) {
	t.Helper()
	s.await(t, progressing, says)
	gate(t, s, func() error { return guest.StartPod(t.Context(), argo.Kube, namespace, pod) })
}

func requireSyncFails(t *testing.T, s *subject, says string) {
	t.Helper()
	state, err := s.app.AwaitOperation(t.Context())
	require.NoError(t, err)
	require.Equal(t, synccommon.OperationFailed, state.Phase)
	_, result := state.SyncResult.Resources.Find(s.seen.GroupVersionKind().Group, s.kind, s.app.Name, s.name, synccommon.SyncPhaseSync)
	require.NotNil(t, result)
	require.Contains(t, result.Message, says)
	require.False(t, dependentExists(t, s.app))
}
