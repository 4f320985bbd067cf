package histories

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// controllerEnv takes the clock out of what the controller does, and spares it work that no history looks at.
var controllerEnv = []string{
	"ARGOCD_SYNC_WAVE_DELAY=0",
	"ARGOCD_APPLICATION_CONTROLLER_SELF_HEAL_BACKOFF_TIMEOUT_SECONDS=0",
	"ARGOCD_CLUSTER_CACHE_BATCH_EVENTS_PROCESSING=false",
	"ARGOCD_CLUSTER_SYNC_RETRY_TIMEOUT_DURATION=100ms",
	"ARGOCD_RECONCILIATION_TIMEOUT=24h",
	"ARGOCD_K8S_CLIENT_QPS=1000",
	"ARGOCD_ENABLE_K8S_EVENT=none",
	"GOGC=400",
}

// site is a local cluster with one binary's controller.
type site struct {
	*fixture.ArgoCD
	gateway *gateway
	log     controllerLog
	world   atomic.Pointer[world]
	// secret registers the gateway as a cluster.
	secret *corev1.Secret
}

func startSite(ctx context.Context, t *testing.T, argocd string) (*site, error) {
	t.Helper()
	c, err := cluster.StartLocal(ctx, cluster.LocalOptions{Argocd: argocd, ControlPlaneDir: os.Getenv(envControlPlane), ControllerEnv: controllerEnv})
	if err != nil {
		return nil, err
	}
	s := &site{}
	t.Cleanup(func() {
		assert.NoError(t, c.Stop())
		// It waits for the controller's watches.
		if s.gateway != nil {
			s.gateway.Close()
		}
	})
	s.world.Store(&world{})
	if s.ArgoCD, err = fixture.New(c); err != nil {
		return nil, err
	}
	if s.gateway, err = startGateway(c.RESTConfig()); err != nil {
		return nil, err
	}
	file, err := os.Open(c.(cluster.Host).LogFile(cluster.Controller))
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { file.Close() })
	s.log.reader, s.log.apps = bufio.NewReader(file), map[string]activity{}
	return s, s.install(ctx)
}

func (s *site) install(ctx context.Context) error {
	// Checking an Application against its schema is much of the cost of a write.
	const noSchema = `[{"op": "replace", "path": "/spec/versions/0/schema/openAPIV3Schema", "value": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}]`
	crd := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition"}}
	crd.SetName("applications.argoproj.io")
	if err := s.Kube.Patch(ctx, crd, client.RawPatch(types.JSONPatchType, []byte(noSchema))); err != nil {
		return err
	}

	var kinds []*unstructured.Unstructured
	for _, group := range groups {
		for _, kind := range append([]string{plainKind}, checkedKinds...) {
			kinds = append(kinds, &unstructured.Unstructured{Object: map[string]any{"apiVersion": group + "/v1", "kind": kind}})
		}
	}
	if err := s.InstallKinds(kinds); err != nil {
		return err
	}
	inclusions := fmt.Sprintf("- apiGroups: [%s, %s]", failingGroup, unknownGroup)
	if err := s.SetSetting(ctx, "resource.inclusions", inclusions, fixture.CacheDropped); err != nil {
		return err
	}
	s.secret = &corev1.Secret{
		Name: "gateway", Namespace: cluster.Namespace,
		Labels:     map[string]string{common.LabelKeySecretType: common.LabelValueSecretTypeCluster},
		StringData: map[string]string{"name": "gateway", "server": s.gateway.URL, "config": "{}"},
	}
	return s.Kube.Create(ctx, s.secret)
}

// enter makes w the site's world.
func (s *site) enter(ctx context.Context, w world) error {
	before := s.world.Swap(&w)
	// The checks change while the cluster is down, so that a sync meets either both changes or neither.
	if w.outage && !before.outage {
		if err := s.cutOff(ctx); err != nil {
			return err
		}
	}
	if err := s.SetOverrides(ctx, w.overrides()); err != nil {
		return err
	}
	if w.restart {
		if err := s.RestartController(ctx); err != nil {
			return err
		}
	}
	s.gateway.down.Store(w.outage)
	return nil
}

// cutOff also drops the controller's cache, which would otherwise hide the outage until its next resync.
func (s *site) cutOff(ctx context.Context) error {
	s.gateway.down.Store(true)
	patch := client.MergeFrom(s.secret.DeepCopy())
	// The request must be later than the cache's last sync, and has only whole seconds.
	s.secret.Annotations = map[string]string{appv1.AnnotationKeyRefresh: time.Now().Add(time.Hour).Format(time.RFC3339)}
	return s.Kube.Patch(ctx, s.secret, patch)
}
