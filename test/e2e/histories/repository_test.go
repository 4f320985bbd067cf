package histories

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// publish puts every commit of the histories in one repository, which a repo-server need clone only once.
func publish(t *testing.T, histories []*history) (url string) {
	t.Helper()
	const entry = "commit refs/heads/main\nmark :1\ncommitter e2e <e2e@example.invalid> 0 +0000\ndata 0\nM 644 inline manifests.yaml\ndata %d\n%s\nget-mark :1\n"
	var commits []*commit
	var stream, stderr bytes.Buffer
	for _, h := range histories {
		for _, c := range h.commits {
			commits = append(commits, c)
			for _, group := range groups {
				manifests := h.manifests(c, group)
				fmt.Fprintf(&stream, entry, len(manifests), manifests)
			}
		}
	}

	dir := t.TempDir()
	git := exec.CommandContext(t.Context(), "sh", "-c", "git init --quiet --bare --initial-branch=main && git fast-import --quiet")
	git.Dir, git.Env, git.Stdin, git.Stderr = dir, []string{"PATH=" + os.Getenv("PATH")}, &stream, &stderr
	out, err := git.Output()
	require.NoError(t, err, stderr.String())

	revisions := strings.Fields(string(out))
	require.Len(t, revisions, len(commits)*len(groups))
	for i, c := range commits {
		c.revisions = map[string]string{}
		for j, group := range groups {
			c.revisions[group] = revisions[i*len(groups)+j]
		}
	}
	return "file://" + dir
}
