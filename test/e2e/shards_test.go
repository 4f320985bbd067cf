package e2e

import (
	"context"
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// startTwoShards starts an installation of its own. It has an entry for each shard, and both lead to its API server.
func startTwoShards(t *testing.T) (sharded *fixture.ArgoCD, servers []string) {
	t.Helper()
	if os.Getenv(envArgocd) == "" || os.Getenv(envControlPlane) == "" {
		t.Skip("it needs a local cluster; run `make e2e`")
	}
	c, err := cluster.StartLocal(t.Context(), cluster.LocalOptions{Argocd: os.Getenv(envArgocd), ControlPlaneDir: os.Getenv(envControlPlane), TwoShards: true})
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(cluster.RecentLogs(context.WithoutCancel(t.Context()), c))
		}
		require.NoError(t, c.Stop())
	})
	sharded, err = fixture.New(c)
	require.NoError(t, err)

	admin := c.RESTConfig()
	config, err := json.Marshal(appv1.ClusterConfig{CAData: admin.CAData, CertData: admin.CertData, KeyData: admin.KeyData})
	require.NoError(t, err)
	servers = []string{appv1.KubernetesInternalAPIServerAddr, strings.TrimSuffix(admin.Host, "/")}
	for shard, server := range servers {
		name := "shard-" + strconv.Itoa(shard)
		require.NoError(t, sharded.Kube.Create(t.Context(), &corev1.Secret{
			Namespace: cluster.Namespace, Name: name, Labels: map[string]string{common.LabelKeySecretType: common.LabelValueSecretTypeCluster},
			StringData: map[string]string{"name": name, "server": server, "shard": strconv.Itoa(shard), "config": []string{"{}", string(config)}[shard]},
		}))
	}
	// Until a shard has seen an entry, it takes it for shard 0's.
	require.NoError(t, c.RestartController(t.Context()))
	return sharded, servers
}

func TestTwoShardsJudgeAlikeAndFollowAnEdit(t *testing.T) {
	sharded, servers := startTwoShards(t)
	wide := saying("*/*", "any") + saying("*.com/*", "group") + saying("*/Widget", "kind")
	require.NoError(t, sharded.SetOverrides(t.Context(), wide))
	var apps []*fixture.App
	for _, server := range servers {
		manifests := widget + manifest("example.com/v1", "Gadget", "gadget", "") + manifest("example.org/v1", "Sprocket", "sprocket", "")
		app, err := sharded.CreateApp(t.Context(), manifests, func(a *appv1.Application) { a.Spec.Destination.Server = server })
		require.NoError(t, err)
		require.NoError(t, app.AwaitSynced(t.Context()))
		awaitMessages(t, app, map[string]string{"widget": "kind", "gadget": "group", "sprocket": "any"})
		apps = append(apps, app)
	}

	require.NoError(t, sharded.SetOverrides(t.Context(), wide+saying("example.com/*", "edited")))
	for _, app := range apps {
		awaitMessages(t, app, map[string]string{"widget": "kind", "gadget": "edited", "sprocket": "any"})
	}

	logs, err := sharded.Logs(t.Context())
	require.NoError(t, err)
	for shard, component := range []cluster.Component{cluster.Controller, cluster.SecondShard} {
		judged := func(app *fixture.App) string { return `Reconciliation completed.* application=` + app.Name + ` ` }
		assert.Regexp(t, judged(apps[shard]), logs[component])
		assert.NotRegexp(t, judged(apps[1-shard]), logs[component])
		assert.NotContains(t, logs[component], fixture.CacheDropped)
	}
}
