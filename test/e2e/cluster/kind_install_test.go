package cluster

import (
	"os"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/stretchr/testify/require"
)

// Rendering alone does not show that Kubernetes accepts what our component adds.
func TestOverlayOnAPIServer(t *testing.T) {
	controlPlane := os.Getenv("E2E_CONTROL_PLANE")
	if controlPlane == "" {
		t.Skip("E2E_CONTROL_PLANE is not set; run `make test-kind-setup`")
	}
	l := &local{dir: t.TempDir(), logs: map[Component]*os.File{}, redis: miniredis.NewMiniRedis()}
	t.Cleanup(func() { require.NoError(t, l.Stop()) })
	require.NoError(t, l.prepareDir(t.Context(), LocalOptions{Argocd: "/bin/sh", ControlPlaneDir: controlPlane}))
	require.NoError(t, l.startControlPlane())

	require.NoError(t, (&kind{config: l.config}).install(t.Context(), "localhost/under-test:e2e"))
}
