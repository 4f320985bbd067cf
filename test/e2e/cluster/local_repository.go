package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
)

func (l *local) Publish(ctx context.Context, name string, manifests []byte) (string, error) {
	dir := l.path("repos", name)
	publish := exec.CommandContext(ctx, "sh", "-c", publishScript, "publish", dir)
	publish.Env, publish.Stdin = l.environment(), bytes.NewReader(manifests)
	if out, err := publish.CombinedOutput(); err != nil {
		return "", fmt.Errorf("publishing %s: %w: %s", name, err, out)
	}
	return "file://" + dir, nil
}
