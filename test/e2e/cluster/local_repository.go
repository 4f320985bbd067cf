package cluster

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func (l *local) Publish(ctx context.Context, name string, manifests []byte) (string, error) {
	dir := l.path("repos", name)
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", err
	}
	if err := os.WriteFile(filepath.Join(dir, "manifests.yaml"), manifests, 0o600); err != nil {
		return "", err
	}
	for _, args := range [][]string{
		{"init"},
		{"add", "."},
		{"-c", "user.name=e2e", "-c", "user.email=e2e@example.invalid", "commit", "-m", "Add manifests"},
	} {
		git := exec.CommandContext(ctx, "git", args...)
		git.Dir, git.Env = dir, l.environment()
		if out, err := git.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w: %s", git, err, out)
		}
	}
	return "file://" + dir, nil
}
