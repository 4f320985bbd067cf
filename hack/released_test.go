package hack

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

// publish makes a repository with a release of a program that prints its arguments, and a clone of it in hook/. The
// stand-in for curl copies the files of that release.
const publish = `git init -q origin && cd origin && mkdir hack && cat "$HACK/released.sh" >hack/released.sh && chmod +x hack/released.sh
echo "ARG ARGOCD_VERSION=v1.2.3" >Dockerfile
export GIT_AUTHOR_NAME=a GIT_AUTHOR_EMAIL=a@example.invalid GIT_COMMITTER_NAME=a GIT_COMMITTER_EMAIL=a@example.invalid
git add . && git commit -qm release && git tag -am release v1.2.3-health.1 && git clone -q --no-tags . ../hook
name=argocd-health-v1.2.3-linux-arm64
mkdir -p releases/download/v1.2.3-health.1/$name && cd releases/download/v1.2.3-health.1
printf '#!/bin/sh\nprintf "[%%s]" "$@"\n' >$name/argocd-health && chmod +x $name/argocd-health
tar -czf $name.tar.gz $name && { sha256sum $name.tar.gz || shasum -a 256 $name.tar.gz; } >SHA256SUMS`

func newRelease(t *testing.T) sandbox {
	t.Helper()
	s := newSandbox(t)
	for _, name := range []string{"awk", "gzip", "sha256sum", "shasum"} {
		if program, err := exec.LookPath(name); err == nil {
			require.NoError(t, os.Symlink(program, filepath.Join(s.programs, name)))
		}
	}
	s.standIn("uname", "echo Linux aarch64")
	s.standIn("curl", `while [ $# -gt 0 ]; do if [ "$1" = -O ]; then cp "$2" . || exit; fi; shift; done`)
	out, err := s.run(publish)
	require.NoError(t, err, out)
	return s
}

func TestHookDownloadsItsReleaseOnce(t *testing.T) {
	out, err := newRelease(t).run(`hook/hack/released.sh lint "a b" && rm -rf origin && hook/hack/released.sh test`)
	require.NoError(t, err, out)
	assert.Equal(t, "[lint][a b][test]", out)
}

func TestActionPassesItsArgumentsAsText(t *testing.T) {
	text, err := os.ReadFile("../action.yml")
	require.NoError(t, err)
	var action struct {
		Runs struct{ Steps []struct{ Run string } }
	}
	require.NoError(t, yaml.Unmarshal(text, &action))
	out, err := newRelease(t).run(`rm -rf hook/.git
		export GITHUB_ACTION_PATH="$PWD/hook" RELEASE_REPOSITORY="$PWD/origin" RELEASE_REF=v1.2.3-health.1 ARGS='lint * $(id);'
		` + action.Runs.Steps[0].Run)
	require.NoError(t, err, out)
	assert.Equal(t, "[lint][*][$(id);]", out)
}

func TestReleaseThatCannotBeTrustedIsNotRun(t *testing.T) {
	for before, want := range map[string]string{
		"echo >>origin/releases/download/v1.2.3-health.1/argocd-health-v1.2.3-linux-arm64.tar.gz": "does not match SHA256SUMS",
		"rm -rf origin/releases":  "cannot download",
		"export RELEASE_REF=main": "main is no release",
		`rm -f "$PATH"/sha*sum; echo >>origin/releases/download/v1.2.3-health.1/SHA256SUMS`: "needs sha256sum or shasum",
	} {
		out, err := newRelease(t).run(before + "\nhook/hack/released.sh lint")
		require.Error(t, err, out)
		assert.Contains(t, out, want)
	}
}

func TestHookThatFailsLosesAndLeavesNothing(t *testing.T) {
	for _, program := range []string{"dirname", "mkdir", "mktemp", "curl", "tar", "mv"} {
		t.Run(program, func(t *testing.T) {
			s := newRelease(t)
			s.must(`mkdir mine && echo kept >mine/work`)
			s.standIn(program, "exit 1")

			out, err := s.run(`cd mine && ../hook/hack/released.sh lint`)

			require.Error(t, err, out)
			assert.Contains(t, s.calls(), program+" ")
			assert.Equal(t, "mine/work hook/build/released/*/*\nkept\n", s.must(`echo mine/* hook/build/released/*/*; cat mine/work`))
		})
	}
}

func TestHookKeepsOnlyItsProgram(t *testing.T) {
	out := newRelease(t).must(`mkdir -p other/hook/hack && CDPATH=$PWD/other hook/hack/released.sh lint
		cd hook/build/released/* && echo *`)
	assert.Equal(t, "[lint]argocd-health\n", out)
}
