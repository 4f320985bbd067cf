// Package hack tests the scripts beside it, with stand-ins for the programs that they run.
package hack

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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
	for name := range strings.FieldsSeq("bash cat chmod cp date dirname git grep install make mkdir mktemp mv rm rmdir sed sleep sort tail tar touch tr") {
		program, err := exec.LookPath(name)
		require.NoError(t, err)
		require.NoError(t, os.Symlink(program, filepath.Join(s.programs, name)))
	}
	return s
}

// standIn makes a program that notes its arguments in calls, and then runs script.
func (s sandbox) standIn(name, script string) {
	text := "#!/bin/sh\necho \"" + name + " $*\" >>\"$CALLS\"\n" + script + "\n"
	file := filepath.Join(s.programs, name)
	// A write through a link would replace the real program.
	require.NoError(s.t, os.RemoveAll(file))
	require.NoError(s.t, os.WriteFile(file, []byte(text), 0o755))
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

func (s sandbox) must(script string) string {
	s.t.Helper()
	out, err := s.run(script)
	require.NoError(s.t, err, out)
	return out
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

func TestImageTakesTheBestBuilder(t *testing.T) {
	const built = `[ "$1 $2" = "build --help" ] || [ "$1" != build ] || echo "BuildKit=$DOCKER_BUILDKIT $*"`
	const noBuildx = `[ "$DOCKER_BUILDKIT" != 1 ] || [ "$1" != build ] || exit 1;` + built
	for _, tt := range []struct{ name, docker, command, want string }{
		{"BuildKit", built, `"$HACK/image.sh" --platform linux/arm64`, "BuildKit=1 build --platform linux/arm64 .\n"},
		{"BuildKit turned off", built, `DOCKER_BUILDKIT=0 "$HACK/image.sh" --tag a`, "BuildKit=0 build --force-rm --tag a .\n"},
		{"no buildx", noBuildx, `DOCKER_BUILDKIT=1 "$HACK/image.sh" --tag a`, "BuildKit=0 build --force-rm --tag a .\n"},
		{"no buildx for a default platform", noBuildx, `DOCKER_DEFAULT_PLATFORM=linux/arm64 "$HACK/image.sh"`, "--platform needs BuildKit"},
		{"no buildx for another platform", noBuildx, `"$HACK/image.sh" --platform=linux/arm64`, "--platform needs BuildKit: install Docker's buildx"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newSandbox(t)
			s.standIn("docker", tt.docker)
			out, err := s.run(tt.command)
			assert.Contains(t, out, tt.want)
			assert.Equal(t, out == tt.want, err == nil)
		})
	}
}

func TestImageTellsPodmanThePlatforms(t *testing.T) {
	for flags, want := range map[string]string{
		"--tag a":                "build --build-arg BUILDPLATFORM=linux/arm64 --build-arg TARGETPLATFORM=linux/arm64 --tag a .\n",
		"--platform linux/amd64": "build --build-arg BUILDPLATFORM=linux/arm64 --platform linux/amd64 .\n",
	} {
		s := newSandbox(t)
		s.standIn("podman", `if [ "$1" = info ]; then echo arm64; else echo "$*"; fi`)
		out, err := s.run(`"$HACK/image.sh" ` + flags)
		require.NoError(t, err, out)
		assert.Equal(t, want, out)
	}
}

func TestInstallKeepsAStockArgocd(t *testing.T) {
	const ours, older, stock = "ExtraBuildInfo: argocd-health new", "ExtraBuildInfo: argocd-health old", "argocd: v3.0.0"
	for _, tt := range []struct{ name, before, replace, argocd, patched string }{
		{"over ours", older, "", ours, ""},
		{"beside stock", stock, "", stock, ours},
		{"over stock, on request", stock, "1", ours, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newSandbox(t)
			s.standIn("argocd", "echo "+tt.before)
			_, err := s.run(`mkdir "my bin" && install "$PATH/argocd" "my bin"`)
			require.NoError(t, err)
			s.standIn("argocd", "echo "+ours)

			out, err := s.run("REPLACE=" + tt.replace + ` "$HACK/install.sh" "my bin" "$PATH/argocd"`)

			require.NoError(t, err, out)
			assert.Equal(t, tt.patched != "", strings.Contains(out, "Keeping my bin/argocd"), out)
			for name, want := range map[string]string{"argocd": tt.argocd, "argocd-patched": tt.patched} {
				version, _ := s.run(`"my bin/` + name + `" 2>/dev/null`)
				assert.Equal(t, want, strings.TrimSpace(version), name)
			}
		})
	}
}

func TestInstallSaysWhenItHidesAnotherArgocd(t *testing.T) {
	s := newSandbox(t)
	s.standIn("argocd", "")
	out, err := s.run(`stock=$PATH/argocd; PATH=$PWD/bin:$PATH "$HACK/install.sh" "$PWD/bin" "$stock"`)
	require.NoError(t, err, out)
	assert.Contains(t, out, "/bin/argocd comes before "+filepath.Join(s.programs, "argocd"))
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
	const workspace = "go work init . gitops-engine"
	for topics, want := range map[string][]string{
		"-1": {
			"go list -export ./... github.com/argoproj/argo-cd/gitops-engine/...",
			test + "./controller ./controller/report", workspace, test + "./pkg/sync",
			lint + "./controller ./controller/report", workspace, lint + "--new-from-rev HEAD~ ./pkg/sync",
		},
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

func TestEachTopicTakesOtherCommits(t *testing.T) {
	out, err := topicsSandbox(t).run(`COMMITS=$(git rev-parse HEAD~ HEAD~2)` + eachTopic)
	require.NoError(t, err, out)
	assert.Contains(t, out, "==> 1/2 test: controller/testdata")
	assert.Contains(t, out, "==> 2/2 test: resource_customizations")
}

func TestEachTopicCanLeaveOutUnchangedTests(t *testing.T) {
	s := newSandbox(t)
	s.standIn("go", "")
	out, err := s.run(`git init --quiet && mkdir a
tests() {
	printf 'func %s() {\n\t1\n\t2\n\t3\n\t4\n\t%s\n\t5\n\t6\n\t7\n\t8\n}\n\n' "$@" >a/a_test.go
	git add . && git -c user.name=a -c user.email=a@example.invalid commit --quiet -m "$*"
}
tests TestKept old TestEdited old TestLast old
tests TestKept old TestEdited new TestLast old
tests TestKept old TestEdited new TestLast old Test_added new
QUICK=1 "$HACK/each-topic.sh" test`)
	require.NoError(t, err, out)
	assert.Regexp(t, `^go test -vet=off -run=\^TestEdited\$\|\^TestLuaHealthScript\$ ./a\n.*TestEdited.*Test_added`, s.calls())
	assert.NotContains(t, s.calls(), "TestKept")
}

func TestEachTopicRunsOnlyTheTestsOfScripts(t *testing.T) {
	const fixtures, own = "go test -vet=off -run=^TestLuaHealthScript$ ./util/lua\n", "go test -vet=off -run=^TestC$|^TestLuaHealthScript$ ./util/lua\n"
	const lint = "linter run --allow-parallel-runners ./util/lua\n"
	for variables, want := range map[string]string{
		"TOPICS=5-":                              own + lint + fixtures,
		"TOPICS=5-6":                             fixtures,
		"COMMITS=$(git rev-parse HEAD~3 HEAD~2)": fixtures + fixtures,
	} {
		s := topicsSandbox(t)
		s.standIn("go", "")
		s.must(`for operator in a b c d; do
	mkdir -p resource_customizations/$operator/A && echo new >resource_customizations/$operator/A/health.lua
	[ $operator != c ] || echo 'func TestC() {}' >util/lua/c_test.go
	git add . && git -c user.name=a -c user.email=a@example.invalid commit --quiet -m $operator -m "Operator: $operator"
done
` + variables + eachTopic)
		assert.Equal(t, want, s.calls(), variables)
	}
}

func TestBackportsTakeTheFirstTopicsCode(t *testing.T) {
	s := topicsSandbox(t)
	s.standIn("go", `case "$*" in
*.Version*) echo "${5#*@}.9" ;;
*.Dir*engine*) echo engine ;;
*.Dir*) echo "${5#*@}" ;;
test*) [ ! -e docs ] && [ ! -e broken ] ;;
esac`)
	out, err := s.run(`mkdir -p engine/pkg/sync v3.5.9/controller v3.4.9/controller
echo changed >engine/pkg/sync/sync.go
echo changed >v3.5.9/controller/a.go
echo other >v3.4.9/controller/a.go
"$HACK/backports.sh" . v3.5 v3.4`)
	require.Error(t, err)
	assert.Contains(t, out, "The backport to Argo CD v3.4 failed")
	assert.Equal(t, 1, strings.Count(s.calls(), "go test -vet=off ./controller ./controller/report\n"), s.calls())
}

func TestInstallKeepsTheModeOfItsDirectory(t *testing.T) {
	s := newSandbox(t)
	s.must(`mkdir -m 700 bin && touch program && "$HACK/install.sh" bin program`)
	info, err := os.Stat(filepath.Join(s.dir, "bin"))
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())
}

func TestEachTopicRefusesACheckoutWithEdits(t *testing.T) {
	s := topicsSandbox(t)
	out, err := s.run(`echo mine >controller/a.go; TOPICS=1` + eachTopic)
	require.Error(t, err, out)
	assert.Equal(t, "mine\n", s.must("cat controller/a.go"))
}

// withMakefile copies in the Makefile and the scripts.
const withMakefile = `cp -R "$HACK" "$HACK/../Makefile" . && printf 'go 1.2.0\n\ntoolchain go1.2.3\n' >go.mod
`

func TestInheritedVariablesDoNotRedirectWrites(t *testing.T) {
	const (
		// The other checkout has a repository wherever ours makes one.
		others = `mkdir -p other/build && git clone -q . other/build/topic && git clone -q . other/build/backport
echo mine >other/build/topic/controller/a.go && echo mine >other/build/backport/controller/a.go
echo /other >>.git/info/exclude
`
		state = `for dir in other/build/*; do git -C $dir rev-parse HEAD; git -C $dir status --short; git -C $dir diff; done`
	)
	for name, command := range map[string]string{
		"apply-series": withMakefile + `git clone -q . build/argo-cd; inherit make apply-series`,
		"backports":    `inherit "$HACK/backports.sh" . v3.5`,
		"each-topic":   `inherit "$HACK/each-topic.sh" build`,
	} {
		for _, variable := range []string{"CDPATH=$PWD/other", "GIT_DIR=$other/.git", "GIT_WORK_TREE=$other", "GIT_INDEX_FILE=$other/.git/index"} {
			t.Run(name+" "+variable, func(t *testing.T) {
				s := topicsSandbox(t)
				s.standIn("go", `case "$*" in *.Dir*) echo util ;; esac`)
				before := s.must(others + state)

				// With stand-ins the commands need not succeed, but each gets as far as its writes.
				out, _ := s.run(`other=$PWD/other/build/topic; inherit() { export "` + variable + `"; "$@"; }; ` + command)

				assert.Contains(t, s.calls(), "go ", out)
				assert.Equal(t, before, s.must(state), out)
			})
		}
	}
}

func TestCIRunsInItsOwnCheckoutOrNotAtAll(t *testing.T) {
	s := newSandbox(t)
	s.standIn("gcc", "")
	s.standIn("make", `echo "make in ${PWD##*/}"; exit 1`)
	s.must(`mkdir -p other/.ci && cp -R "$HACK/../.ci" .`)
	out, _ := s.run(`CDPATH=$PWD/other .ci/run`)
	assert.Equal(t, "make in a checkout\n", out)

	s.standIn("dirname", "exit 1")
	out, err := s.run(`.ci/run`)
	require.Error(t, err)
	assert.Empty(t, out)
}

func TestScriptsStopWithoutATemporaryDirectory(t *testing.T) {
	for _, script := range []string{"test-install.sh", "offline/guest.sh"} {
		s := newSandbox(t)
		s.standIn("mktemp", "exit 1")
		s.standIn("rm", "")
		s.standIn("mkdir", "exit 1")
		out, err := s.run(`"$HACK/` + script + `"`)
		require.Error(t, err, out)
		assert.Regexp(t, `^mktemp .*\n$`, s.calls(), script)
	}
}

func TestTestInstallStaysInItsTemporaryDirectory(t *testing.T) {
	s := topicsSandbox(t)
	s.standIn("make", `[ "$3" != install ] || { export "$4" ${5:+"$5"}; echo "to $DESTDIR$PREFIX"; exit 1; }`)
	out, err := s.run(`mkdir -p tmp test/e2e/testdata/overrides/overlapping-wildcards
TMPDIR=$PWD/tmp DESTDIR=$PWD/mine "$HACK/test-install.sh"`)
	require.Error(t, err)
	assert.Contains(t, out, "from a clone")
	assert.NotContains(t, out, "/mine")
}

func TestMakeRefusesAPathThatIsEmptyOrMissing(t *testing.T) {
	for command, want := range map[string]string{
		"HOME=$PWD PREFIX= make -o build install":      "PREFIX",
		"make -o build install":                        "PREFIX",
		"KUBEBUILDER_ASSETS=gone make test-kind-setup": "KUBEBUILDER_ASSETS",
	} {
		s := newSandbox(t)
		s.standIn("go", "")
		out, err := s.run(withMakefile + "echo true >hack/install.sh\n" + command)
		require.Error(t, err, command)
		assert.Contains(t, out, want)
	}
}

func TestOnlyAnOfflineImageTakesTheGoOfGoMod(t *testing.T) {
	s := newSandbox(t)
	s.standIn("docker", `echo "$*"`)
	assert.NotContains(t, s.must(withMakefile+"make image"), "GO_VERSION")
	const offline = "make -o offline-bases image OFFLINE=1"
	assert.Contains(t, s.must(offline), "--build-arg GO_VERSION=1.2.3 ")
	assert.Contains(t, s.must("echo go 1.2.4 >go.mod; "+offline), "--build-arg GO_VERSION=1.2.4 ")
}
