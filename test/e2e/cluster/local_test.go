package cluster

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The kernel closes the pipe however this process ends, so cutting it stands for a panic or a SIGKILL.
func TestCuttingTheLifelineEndsChildrenAndGrandchildren(t *testing.T) {
	line, script := tiedShell(t)
	output := startShell(t, script, "(echo started; sleep 60; echo grandchild lived) & sleep 60; echo child lived")
	first, err := output.ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "started\n", first)

	require.NoError(t, line.cut())

	rest, err := io.ReadAll(output)
	require.NoError(t, err)
	assert.Empty(t, string(rest))
}

func TestChildThatStartsAfterTheCutIsEnded(t *testing.T) {
	line, script := tiedShell(t)
	require.NoError(t, line.cut())

	output, err := io.ReadAll(startShell(t, script, "sleep 60; echo child lived"))
	require.NoError(t, err)
	assert.Empty(t, string(output))
}

func tiedShell(t *testing.T) (line lifeline, script string) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "it's a $dir")
	require.NoError(t, os.Mkdir(dir, 0o700))
	line, err := newLifeline(dir)
	require.NoError(t, err)
	script = filepath.Join(dir, "shell")
	require.NoError(t, line.tie(script, "/bin/sh"))
	return line, script
}

// startShell returns the output, which ends when the shell and all its children have.
func startShell(t *testing.T, script, commands string) *bufio.Reader {
	t.Helper()
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	t.Cleanup(func() { reader.Close() })
	child, err := startProcess(script, []string{"-c", commands}, os.Environ(), writer)
	require.NoError(t, err)
	t.Cleanup(child.kill)
	return bufio.NewReader(reader)
}

func TestStartLocalNamesAMissingBinary(t *testing.T) {
	_, err := StartLocal(t.Context(), LocalOptions{Argocd: "/bin/sh", ControlPlaneDir: "/no/such/dir"})
	require.ErrorContains(t, err, "/no/such/dir/")
}

func TestStartLocalShowsWhyAComponentFailed(t *testing.T) {
	dir := t.TempDir()
	for _, component := range []Component{Etcd, APIServer} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, string(component)), []byte("#!/bin/sh\necho the disk is full\nexit 1\n"), 0o700))
	}
	_, err := StartLocal(t.Context(), LocalOptions{Argocd: "/bin/sh", ControlPlaneDir: dir})
	require.ErrorContains(t, err, "log of etcd\nthe disk is full")
}
