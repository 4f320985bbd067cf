package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const prefixDir = "build/prefix"

// checkOutPrefix writes Argo CD with only the first topics to prefixDir, and returns the linker flags for building it.
// They are chosen as 3, 1-3 or -3.
func (w workspace) checkOutPrefix(chosen string) (string, error) {
	if err := w.updateExported(); err != nil {
		return "", err
	}
	topics := w.topics("HEAD")
	first, last, isRange := strings.Cut(chosen, "-")
	if !isRange {
		first, last = "", first
	}
	count, _ := strconv.Atoi(last)
	if first != "" && first != "1" || count < 1 || count > len(topics) {
		return "", fmt.Errorf("TOPICS=%s cannot be built: a build starts at the first topic, so give how many to take, from 1 to %d", chosen, len(topics))
	}

	dir := filepath.Join(w.root, prefixDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	files := w.git.resolve(topics[count-1] + "^{tree}")
	w.git.with("GIT_WORK_TREE="+dir, "GIT_INDEX_FILE="+filepath.Join(dir, ".index")).run("read-tree", "--reset", "-u", files)
	return w.versionFlags(files, false, fmt.Sprintf(", with the first %d of %d topics", count, len(topics))), *w.git.err
}
