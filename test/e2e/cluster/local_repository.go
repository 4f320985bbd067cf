package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
)

func (l *local) Publish(ctx context.Context, name string, manifests []byte) (string, error) {
	return "file://" + l.path("repos", name), l.runOnRepository(ctx, publishScript, name, manifests)
}

// Committer is a Cluster whose repositories can change. A local one is.
type Committer interface {
	// Commit replaces the manifests of a repository that Publish has made.
	Commit(ctx context.Context, name string, manifests []byte) error
}

func (l *local) Commit(ctx context.Context, name string, manifests []byte) error {
	return l.runOnRepository(ctx, `cd "$1" && `+commitScript, name, manifests)
}

func (l *local) runOnRepository(ctx context.Context, script, name string, manifests []byte) error {
	cmd := exec.CommandContext(ctx, "sh", "-c", script, "publish", l.path("repos", name))
	cmd.Env, cmd.Stdin = l.environment(), bytes.NewReader(manifests)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("publishing %s: %w: %s", name, err, out)
	}
	return nil
}
