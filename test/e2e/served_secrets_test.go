package e2e

import (
	"compress/gzip"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const mask = "++++++++"

func encoded(text string) string {
	return base64.StdEncoding.EncodeToString([]byte(text))
}

func loginSecret(password, annotations string) string {
	return manifest("v1", "Secret", "login", annotations) + "data: {password: " + encoded(password) + "}\n"
}

// redisText returns all that Redis holds, but for the repo-server's manifests, which stock does not mask either.
func redisText(t *testing.T) string {
	t.Helper()
	connection := redis.NewClient(argo.RedisOptions())
	defer connection.Close()
	keys, err := connection.Keys(t.Context(), "*").Result()
	require.NoError(t, err)
	var text strings.Builder
	for _, key := range keys {
		if strings.HasPrefix(key, "mfst|") {
			continue
		}
		value, err := connection.Get(t.Context(), key).Result()
		require.NoError(t, err, key)
		var reader io.Reader = strings.NewReader(value)
		if strings.HasSuffix(key, ".gz") {
			reader, err = gzip.NewReader(reader)
			require.NoError(t, err, key)
		}
		_, err = io.Copy(&text, reader)
		require.NoError(t, err, key)
	}
	return text.String()
}

// requireMasked requires that neither Redis nor the server has the values, and returns the Secret as it is served.
func (s server) requireMasked(t *testing.T, app *fixture.App, values ...string) appv1.ResourceDiff {
	t.Helper()
	stored := redisText(t)
	require.Contains(t, stored, mask)
	v := s.currentView(t, app)
	for _, value := range values {
		for _, text := range []string{stored, fmt.Sprint(v.Items)} {
			require.NotContains(t, text, value)
			require.NotContains(t, text, encoded(value))
		}
	}
	secret := v.item(t, "login")
	for _, state := range []string{secret.LiveState, secret.TargetState, secret.NormalizedLiveState, secret.PredictedLiveState} {
		require.Contains(t, state, `"password":"`+mask)
	}
	return secret
}

func (s server) masksSecret(t *testing.T) {
	const first, second = "first-password", "second-password"
	app := deployLamps(t, loginSecret(first, ""))
	assert.False(t, s.requireMasked(t, app, first).Modified)

	patchResource(t, app, "v1", "Secret", "login", fmt.Sprintf(`{"data": {"password": %q}}`, encoded(second)))
	awaitSyncStatus(t, app, "login", appv1.SyncStatusCodeOutOfSync)
	assert.True(t, s.requireMasked(t, app, first, second).Modified)

	assert.Equal(t, appv1.SyncStatusCodeOutOfSync, setLamp(t, app, "desk", degraded, "{}").Status.Sync.Status)
	assert.True(t, s.requireMasked(t, app, first, second).Modified)
}

// The Secret keeps its version throughout, so nothing but the setting says that it must be masked anew.
func (s server) masksAnnotations(t *testing.T) {
	const token = "annotated-token"
	setMasked := func(ctx context.Context, annotations string) {
		require.NoError(t, argo.SetSetting(ctx, "resource.sensitive.mask.annotations", annotations, "settings subscribers"))
	}
	app := deployLamps(t, loginSecret("some-password", "token: "+token))
	require.Contains(t, redisText(t), token)

	t.Cleanup(func() { setMasked(context.WithoutCancel(t.Context()), "") })
	setMasked(t.Context(), "token")
	awaitCacheRebuilt(t)
	setLamp(t, app, "desk", degraded, "{}")
	s.requireMasked(t, app, token)

	setMasked(t.Context(), "")
	awaitCacheRebuilt(t)
	setLamp(t, app, "desk", healthy, "{}")
	assert.Contains(t, s.currentView(t, app).item(t, "login").LiveState, token)
}
