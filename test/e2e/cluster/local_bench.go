package cluster

import "context"

// Bench is a local Cluster on which controllers take turns. They must be plain processes, of one shard.
type Bench interface {
	PageReader
	StopController() error
	// StartController runs the binary, whose path is absolute, in place of the controller, and returns its process ID.
	StartController(ctx context.Context, argocd string) (int, error)
}

func (l *local) StopController() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.end(Controller)
}

func (l *local) StartController(ctx context.Context, argocd string) (int, error) {
	if err := l.lifeline.tie(l.program(Controller), argocd); err != nil {
		return 0, err
	}
	if err := l.RestartController(ctx); err != nil {
		return 0, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.processes[Controller].pid, nil
}
