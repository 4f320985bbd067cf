package e2e

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	cacheutil "github.com/argoproj/argo-cd/v3/util/cache"
)

// entryLife is the default of --app-state-cache-expiration.
const entryLife = time.Hour

func (s server) refillsOnChange(t *testing.T) {
	redis := argo.Cluster.(cluster.RedisOwner)
	for name, lose := range map[string]func(*testing.T){
		"expired":   func(*testing.T) { redis.AgeRedis(entryLife) },
		"flushed":   func(*testing.T) { redis.FlushRedis() },
		"restarted": func(t *testing.T) { t.Helper(); require.NoError(t, redis.RestartRedis()) },
	} {
		t.Run(name, func(t *testing.T) {
			app := deployLamps(t, configMap("plain", ""))
			loseEntries(t, app, func() { lose(t) })
			setLamp(t, app, "desk", degraded, "{}")
			s.currentView(t, app).requireLamp(t, app, "desk", degraded)
		})
	}
}

// The controller skips the write of an unchanged entry until it misses its marker, for which it looks every 30 seconds.
func (s server) refillsFlushed(t *testing.T) {
	s.requireRefilled(t, argo.Cluster.(cluster.RedisOwner).FlushRedis)
}

// The controller writes an unchanged entry again once half its life has passed, so this one has a short life.
func TestExpiredEntriesAreFilledAsOnStock(t *testing.T) {
	s := startServer(t, "ARGOCD_APP_STATE_CACHE_EXPIRATION=4s")
	s.requireRefilled(t, func() { argo.Cluster.(cluster.RedisOwner).AgeRedis(time.Minute) })
}

// requireRefilled requires that refreshes bring back the entries of an Application in which nothing has changed.
func (s server) requireRefilled(t *testing.T, lose func()) {
	t.Helper()
	app := deployLamps(t, configMap("plain", ""))
	before := s.view(t, app)
	loseEntries(t, app, lose)
	require.NoError(t, fixture.Await(t.Context(), "the entries to be filled again", func() (bool, error) {
		_, err := app.Refresh(t.Context())
		return readEntries(app) == nil, err
	}))
	require.Equal(t, before, s.view(t, app))
}

// loseEntries makes sure that the entries were gone. It tries again if a refresh has just brought them back.
func loseEntries(t *testing.T, app *fixture.App, lose func()) {
	t.Helper()
	require.NoError(t, fixture.Await(t.Context(), "the entries to go", func() (bool, error) {
		lose()
		_, treeErr := app.Tree()
		_, resourcesErr := app.ManagedResources()
		return errors.Is(treeErr, cacheutil.ErrCacheMiss) && errors.Is(resourcesErr, cacheutil.ErrCacheMiss), nil
	}))
}
