package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGoldenOfNeighboursInFiles(t *testing.T) {
	t.Parallel()
	const (
		values    = " --argocd-cm-path testdata/check/neighbours-values.yaml"
		files     = " testdata/neighbours/owners.yaml testdata/neighbours/pod.yaml" + values
		unguarded = `configs: {cm: {resource.customizations.health.a.io_Backup: "return healthOf(obj.spec.of)"}}`
	)
	for _, tt := range []struct {
		name, args, stdin string
		exit              int
	}{
		{name: "check", args: "check" + files, exit: 1},
		{name: "check-json", args: "check -o json" + files, exit: 1},
		{name: "check-stock", args: "check --target stock" + files, exit: 1},
		{name: "check-cycle", args: "check -" + values, exit: 1, stdin: "{apiVersion: example.org/v1, kind: Backup, metadata: {name: a}, spec: {of: {group: example.org, kind: Backup, name: a}}}"},
		{name: "check-script", args: "check --script testdata/suites/neighbours/health.lua testdata/suites/neighbours/failed.yaml", exit: 1},
		{name: "diff", args: "diff" + files, exit: 1},
		{name: "explain", args: "explain Pod" + files},
		{name: "test", args: "test -v --coverage testdata/suites/neighbours"},
		{name: "test-stock", args: "test --target stock --coverage testdata/suites/neighbours", exit: 1},
		{name: "lint", args: "lint --strict testdata/check/neighbours-values.yaml testdata/suites/neighbours/health.lua"},
		{name: "lint-unguarded", args: "lint -", stdin: unguarded},
		{name: "export", args: "export testdata/neighbours/pod.yaml --argocd-cm-path -", stdin: unguarded},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			requireGolden(t, "neighbours-"+tt.name, tt.exit, run(t, tt.stdin, strings.Fields(tt.args)...))
		})
	}
}

func TestGoldenOfNeighboursInACluster(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name, args string
		exit       int
		readsPods  bool
	}{
		{"app", "app shop", 1, true},
		{"app-stock", "app shop --target stock", 1, true},
		{"app-not-permitted", "app narrow", 1, false},
		{"app-healthy", "app web", 0, false},
		{"diff-apps", "diff --apps shop narrow web", 1, true},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			server := newAPIServer(t, readFile(t, "testdata/apps/neighbours.yaml"))
			requireGolden(t, "neighbours-"+tt.name, tt.exit, run(t, "", append(strings.Fields(tt.args), "--server", server.URL, "-n", "argocd")...))
			assert.Equal(t, tt.readsPods, slices.Contains(server.requests, "GET /api/v1/namespaces/shop/pods"))
			lists := slices.DeleteFunc(server.requests, func(request string) bool { return !strings.Contains(request, "/namespaces/shop/") })
			assert.Equal(t, slices.Compact(slices.Sorted(slices.Values(lists))), slices.Sorted(slices.Values(lists)), "no list is made twice")
		})
	}
}

func TestUpdateRecordsAFailedChild(t *testing.T) {
	t.Parallel()
	suite := writeFile(t, "health_test.yaml", "tests:\n- inputPath: input.yaml\n")
	input, pod := filepath.Join(filepath.Dir(suite), "input.yaml"), "---\n"+readFile(t, "testdata/neighbours/pod.yaml")
	require.NoError(t, os.WriteFile(input, []byte(readFile(t, "testdata/neighbours/owners.yaml")+pod), 0o600))
	assert.Zero(t, run(t, "", "test", "--update", suite).exit)
	assert.Contains(t, readFile(t, suite), "Pod db-0 is Degraded: back-off")
	assert.Zero(t, run(t, "", "test", suite).exit)

	require.NoError(t, os.WriteFile(input, []byte(pod+pod), 0o600))
	got := run(t, "", "test", suite)
	assert.Equal(t, 2, got.exit)
	assert.Contains(t, got.stderr, `it has Pod "db-0" twice`)
}
