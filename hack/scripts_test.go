// Package hack tests the scripts beside it, with stand-ins for the programs that they run.
package hack

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sandbox is a directory to work in, and a PATH that has only the basic tools and the stand-ins.
type sandbox struct {
	t             *testing.T
	dir, programs string
}

func newSandbox(t *testing.T) sandbox {
	t.Helper()
	s := sandbox{t: t, dir: filepath.Join(t.TempDir(), "a checkout"), programs: t.TempDir()}
	require.NoError(t, os.Mkdir(s.dir, 0o755))
	for _, name := range []string{"bash", "date", "dirname", "git", "mkdir", "rm", "rmdir", "sleep", "sort", "touch"} {
		program, err := exec.LookPath(name)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(program, filepath.Join(s.programs, name)))
	}
	return s
}

// standIn makes a program that notes its arguments in calls, and then runs script.
func (s sandbox) standIn(name, script string) {
	text := "#!/bin/sh\necho \"" + name + " $*\" >>\"$CALLS\"\n" + script + "\n"
	require.NoError(s.t, os.WriteFile(filepath.Join(s.programs, name), []byte(text), 0o755))
}

func (s sandbox) calls() string {
	text, _ := os.ReadFile(filepath.Join(s.programs, "calls"))
	return string(text)
}

// command is a shell command, in which $HACK is this directory.
func (s sandbox) command(script string) *exec.Cmd {
	hack, err := os.Getwd()
	require.NoError(s.t, err)
	cmd := exec.CommandContext(s.t.Context(), "/bin/sh", "-ec", script)
	cmd.Dir, cmd.Env = s.dir, []string{"PATH=" + s.programs, "HACK=" + hack, "CALLS=" + filepath.Join(s.programs, "calls")}
	return cmd
}

func (s sandbox) run(script string) (string, error) {
	out, err := s.command(script).CombinedOutput()
	return string(out), err
}

func TestEngine(t *testing.T) {
	const works, stopped = "true", `[ "$1" != info ]`
	for _, tt := range []struct{ name, docker, podman, chosen, want string }{
		{"docker first", works, works, "", "docker\n"},
		{"docker has no engine", stopped, works, "", "podman\n"},
		{"docker is podman", "echo podman version 5.0.0", works, "", "podman\n"},
		{"chosen", works, works, "podman", "podman\n"},
		{"chosen and absent", works, "", "podman", "podman is not installed\nInstall Docker"},
		{"none", stopped, "", "", "`docker info` fails"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newSandbox(t)
			s.standIn("docker", tt.docker)
			if tt.podman != "" {
				s.standIn("podman", tt.podman)
			}
			out, err := s.run("ENGINE=" + tt.chosen + ` "$HACK/engine.sh"`)
			assert.Contains(t, out, tt.want)
			assert.Equal(t, out == tt.want, err == nil)
		})
	}
}

const onKind = `export KIND=kind ENGINE=podman IMAGE=image KUBECONFIG=theirs; exec "$HACK/e2e-kind.sh" suite`

// kindSandbox has a kind that fails if it is given another kubeconfig, engine or cluster than the script's own.
func kindSandbox(t *testing.T, create, suite string) sandbox {
	t.Helper()
	s := newSandbox(t)
	s.standIn("kind", `[ "$KUBECONFIG" = "$PWD/build/kind/$4/kubeconfig" ] && [ "$KIND_EXPERIMENTAL_PROVIDER" = podman ] || exit 9
case $1 in create) [ -f "$6" ] && touch "$KUBECONFIG" && `+create+`;; export) mkdir "$5";; esac`)
	s.standIn("podman", `case $1 in save) touch "$3";; port) echo 127.0.0.1:1;; esac`)
	s.standIn("suite", `[ "$E2E_KIND_IMAGE $E2E_KIND_REDIS" = "image 127.0.0.1:1" ] && [ -f "build/kind/$E2E_KIND_CLUSTER/kubeconfig" ] && `+suite)
	return s
}

// steps are the first two words of each call.
func (s sandbox) steps() string {
	return strings.Join(regexp.MustCompile(`(?m)^\w+( \w+)?`).FindAllString(s.calls(), -1), ", ")
}

func (s sandbox) left() (names []string) {
	files, err := filepath.Glob(filepath.Join(s.dir, "build/kind/*/*"))
	require.NoError(s.t, err)
	for _, file := range files {
		names = append(names, filepath.Base(file))
	}
	return names
}

const untilSuite = "kind create, podman save, kind load, podman port, suite"

func TestKindClusterIsDeletedAndLogsAreSaved(t *testing.T) {
	for _, tt := range []struct {
		name, keep, create, suite, steps string
		left                             []string
	}{
		{"passes", "", "true", "true", untilSuite + ", kind delete", nil},
		{"suite fails", "0", "true", "false", untilSuite + ", kind export, kind delete", []string{"logs"}},
		{"node fails", "", "false", "true", "kind create, kind export, kind delete", []string{"logs"}},
		{"kept", "1", "true", "true", untilSuite, []string{"kubeconfig"}},
		{"kept after a failure", "1", "true", "false", untilSuite + ", kind export", []string{"kubeconfig", "logs"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := kindSandbox(t, tt.create, tt.suite)
			out, err := s.run("export KEEP=" + tt.keep + ";" + onKind)
			assert.Equal(t, tt.create == "true" && tt.suite == "true", err == nil, out)
			assert.Equal(t, tt.steps, s.steps())
			assert.Equal(t, tt.left, s.left())
			assert.Equal(t, tt.keep == "1", strings.Contains(out, "delete cluster --name argocd-health-"))
		})
	}
}

func TestKindClusterIsDeletedOnCtrlC(t *testing.T) {
	const hang = "echo started && exec sleep 60"
	for steps, s := range map[string]sandbox{"kind create": kindSandbox(t, hang, "true"), untilSuite: kindSandbox(t, "true", hang)} {
		cmd := s.command(onKind)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		out, err := cmd.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = bufio.NewReader(out).ReadString('\n')
		require.NoError(t, err)

		require.NoError(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))

		require.EqualError(t, cmd.Wait(), "exit status 130")
		assert.Equal(t, steps+", kind delete", s.steps())
		assert.Empty(t, s.left())
	}
}

// topicsSandbox is a tree with four topics, each named for the files that it changes.
func topicsSandbox(t *testing.T) sandbox {
	t.Helper()
	s := newSandbox(t)
	s.standIn("go", `[ ! -f broken ] || [ "$1" != test ]`)
	s.standIn("linter", "")
	out, err := s.run(`git init --quiet
topic() {
	for file; do mkdir -p "$(dirname "$file")"; echo changed >>"$file"; done
	git add . && git -c user.name=a -c user.email=a@example.invalid commit --quiet -m "$*"
}
topic util/lua/lua.go controller/a.go resource_customizations/embed.go gitops-engine/pkg/sync/sync.go
topic controller/a.go controller/report/b.go docs/a.md gitops-engine/pkg/sync/sync.go
topic resource_customizations/a.io/A/health.lua "resource_customizations/a.io/A/testdata/é b.yaml"
topic controller/testdata/deep/x.yaml
topic util/lua/lua_test.go broken`)
	require.NoError(t, err, out)
	return s
}

const eachTopic = ` GOLANGCI_LINT=linter "$HACK/each-topic.sh" build test lint`

func TestEachTopicDoesWhatItsFilesNeed(t *testing.T) {
	const test, lint = "go test -vet=off ", "linter run --allow-parallel-runners "
	for topics, want := range map[string][]string{
		"-1":  {"go list -export ./...", test + "./controller ./controller/report", test + "./pkg/sync", lint + "./controller ./controller/report", lint + "./pkg/sync"},
		"2":   {test + "./util/lua"},
		"2-3": {test + "./util/lua", test + "./controller"},
	} {
		s := topicsSandbox(t)
		out, err := s.run("TOPICS=" + topics + eachTopic)
		require.NoError(t, err, out)
		assert.Equal(t, strings.Join(want, "\n")+"\n", s.calls())
	}
}

func TestEachTopicNamesTheOneThatFails(t *testing.T) {
	out, err := topicsSandbox(t).run(eachTopic)
	require.Error(t, err)
	assert.Contains(t, out, "Topic 4 failed to test")
}

func TestEachTopicRefusesABadRange(t *testing.T) {
	s := topicsSandbox(t)
	for _, topics := range []string{"0", "5", "5-", "3-2", "1-9", "1,2", "one", "1-2-3"} {
		out, err := s.run("TOPICS=" + topics + eachTopic)
		require.Error(t, err)
		assert.Equal(t, "TOPICS="+topics+" is not a range of the topics 1-4\n", out)
	}
	assert.Empty(t, s.calls())
}
