package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// writeArchive packs files side by side into the .tar.gz that is named first, and prints a line for sha256sum -c. The
// result depends only on their names and contents, which tar and gzip on Linux and macOS cannot be made to do.
func writeArchive(files []string) {
	name := filepath.Base(files[0])
	// The entries take their time from the commit.
	empty := tree.at(fixedDate).run("commit-tree", "-m", name, tree.run("mktree"))
	args := []string{"archive", "--format=tar", "--prefix=" + strings.TrimSuffix(name, ".tar.gz") + "/"}
	for _, file := range files[1:] {
		args = append(args, "--add-file="+must(filepath.Abs(file)))
	}
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	must(io.WriteString(compressor, must(tree.setting("tar.umask=022").try(append(args, empty)...))))
	check(compressor.Close())
	check(os.WriteFile(files[0], archive.Bytes(), 0o644))
	fmt.Printf("%x  %s\n", sha256.Sum256(archive.Bytes()), name)
}
