package cluster

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const startTimeout = 2 * time.Minute

// process is a child in a process group of its own.
type process struct {
	pid    int
	exited chan struct{}
}

// startProcess runs a program with env as its whole environment.
func startProcess(program string, args, env []string, output *os.File) (*process, error) {
	cmd := exec.CommandContext(context.Background(), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, output, output
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{pid: cmd.Process.Pid, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // The log tells more than the exit status.
		close(p.exited)
	}()
	return p, nil
}

// await polls ready, and gives up at once if the process exits.
func (p *process) await(ctx context.Context, ready func() bool) error {
	return wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, startTimeout, true, func(context.Context) (bool, error) {
		select {
		case <-p.exited:
			return false, errors.New("it exited")
		default:
			return ready(), nil
		}
	})
}

// kill ends the process and all that it started.
func (p *process) kill() {
	_ = syscall.Kill(-p.pid, syscall.SIGKILL) // It fails only if they are gone.
	<-p.exited
}
