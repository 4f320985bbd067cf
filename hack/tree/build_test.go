package main

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFlagsDescribeTheBuild(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	assert.Contains(t, c.run("ldflags"), "extraBuildInfo=argocd-health unknown", "in a source archive")

	ours := openGit(c.root)
	ours.run("init")
	ours.run("add", "patches", "util")
	ours.run("commit", "-m", "Add the topics")
	clean := c.run("ldflags")
	for _, want := range []string{"version=3.7.0'", "gitCommit=" + ours.resolve("HEAD") + "'", "gitTreeState=clean'", "kubectlVersion=v0.2.0'"} {
		assert.Contains(t, clean, want)
	}
	// Under `make -j`, the two run at once.
	writeFiles(c.tree, files{".git/index.lock": ""})
	assert.Equal(t, clean, c.run("cli-ldflags"))

	writeFiles(c.tree, files{"new.txt": "one\n"})
	edited := c.run("ldflags")
	assert.Contains(t, edited, "gitTreeState=dirty'")
	writeFiles(c.tree, files{"new.txt": "two\n"})
	assert.NotEqual(t, edited, c.run("ldflags"))
	assert.Equal(t, "?? new.txt", c.git("status", "--porcelain"))
}

func TestTheCommandIsNotBuiltWithoutAnEditThatItWouldEmbed(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for _, file := range []string{scriptA, ourFile, "util/ours/new.go"} {
		writeFiles(c.tree, files{file: "edited\n"})
		c.refuses("would lack the unexported edit of "+treeDir+"/"+file, "cli-ldflags")
		c.dropEdits()
	}
	writeFiles(c.tree, files{linesFile: "edited\n"})
	assert.Contains(t, c.run("cli-ldflags"), "gitTreeState=dirty'")

	c.commit("fix: a\n\nUpstream: carry\nOperator: a", files{scriptA: "edited\n"})
	c.commit("fix: b\n\nUpstream: carry", files{scriptB: "edited\n"})
	c.run("export")
	c.refuses("needs an Operator trailer: fix: b\n", "cli-ldflags")
}

func TestPrefixHoldsOnlyItsTopics(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for _, tt := range []struct{ chosen, count, second string }{{"2", "2", lines}, {"1", "1", ""}, {"1-2", "2", lines}, {"-1", "1", ""}} {
		flags := c.run("ldflags", tt.chosen)
		assert.Contains(t, flags, "first "+tt.count+" of 2 topics'")
		assert.Contains(t, flags, "gitTreeState=clean'")
		prefix := readFiles(t, filepath.Join(c.root, prefixDir))
		assert.Contains(t, prefix[linesFile], "five")
		assert.Equal(t, tt.second, prefix[ourText], tt.chosen)
	}
	for _, chosen := range []string{"0", "3", "2-2", "1-", "one", "--1"} {
		c.refuses("TOPICS="+chosen+" cannot be built", "ldflags", chosen)
	}
	writeFiles(c.tree, files{linesFile: "edited\n"})
	c.refuses("unexported edits", "ldflags", "1")
}

func TestArchiveDependsOnlyOnNamesAndContents(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	pack := func(dir string, umask os.FileMode, modified time.Time) string {
		for file, mode := range map[string]os.FileMode{"program": 0o777, "text": 0o666} {
			writeFiles(c.root, files{dir + "/" + file: "the " + file})
			require.NoError(t, os.Chmod(filepath.Join(c.root, dir, file), mode&^umask))
			require.NoError(t, os.Chtimes(filepath.Join(c.root, dir, file), modified, modified))
		}
		sum := c.run("archive", dir+"/release.tar.gz", dir+"/program", dir+"/text")
		archive := read(filepath.Join(c.root, dir, "release.tar.gz"))
		assert.Equal(t, fmt.Sprintf("%x  release.tar.gz\n", sha256.Sum256([]byte(archive))), sum)
		return archive
	}
	archive := pack("one", 0o077, time.Unix(1, 0))
	assert.Equal(t, archive, pack("two", 0o022, time.Unix(1e9, 0)))

	var entries []string
	reader := tar.NewReader(must(gzip.NewReader(strings.NewReader(archive))))
	for header, err := reader.Next(); err == nil; header, err = reader.Next() {
		if header.Typeflag == tar.TypeReg {
			entries = append(entries, fmt.Sprintf("%s %o %d %s", header.Name, header.Mode, header.ModTime.UTC().Year(), must(io.ReadAll(reader))))
		}
	}
	assert.Equal(t, []string{"release/program 755 2000 the program", "release/text 644 2000 the text"}, entries)
	c.refuses("absent", "archive", "release.tar.gz", "absent")
}
