package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func packWithUmask(t *testing.T, umask os.FileMode, modified time.Time) []byte {
	t.Helper()
	program, text := filepath.Join(t.TempDir(), "program"), filepath.Join(t.TempDir(), "text")
	for file, mode := range map[string]os.FileMode{program: 0o777, text: 0o666} {
		require.NoError(t, os.WriteFile(file, []byte("the "+filepath.Base(file)), mode&^umask))
		require.NoError(t, os.Chtimes(file, modified, modified))
	}
	archive, err := pack("release", []string{program, text})
	require.NoError(t, err)
	return archive
}

func TestPackIgnoresTimesPathsAndUmask(t *testing.T) {
	assert.Equal(t, packWithUmask(t, 0o022, time.Unix(1, 0)), packWithUmask(t, 0o077, time.Unix(1e9, 0)))
}

func TestPackKeepsProgramsExecutable(t *testing.T) {
	decompressed, err := gzip.NewReader(bytes.NewReader(packWithUmask(t, 0o077, time.Unix(1, 0))))
	require.NoError(t, err)
	reader := tar.NewReader(decompressed)
	for _, want := range []struct {
		name string
		mode int64
	}{{"program", 0o755}, {"text", 0o644}} {
		header, err := reader.Next()
		require.NoError(t, err)
		content, err := io.ReadAll(reader)
		require.NoError(t, err)
		assert.Equal(t, "release/"+want.name, header.Name)
		assert.Equal(t, want.mode, header.Mode)
		assert.Equal(t, "the "+want.name, string(content))
	}
	_, err = reader.Next()
	assert.ErrorIs(t, err, io.EOF)
}

func TestPackNamesAMissingFile(t *testing.T) {
	_, err := pack("release", []string{"absent"})
	require.ErrorContains(t, err, "absent")
}
