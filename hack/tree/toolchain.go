package main

import (
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
)

var golangImage = regexp.MustCompile(`golang:(\d+\.\d+\.\d+)`)

// toolchainOf returns the Go version that a go.mod builds with, as in 1.27.0.
func toolchainOf(file *modfile.File) string {
	if file.Toolchain != nil {
		return strings.TrimPrefix(file.Toolchain.Name, "go")
	}
	return file.Go.Version
}

// raiseToolchain keeps our Go no older than that of the release's image, whose security fixes we would otherwise undo.
func (u upstream) raiseToolchain(ours *modfile.File) error {
	dir, err := u.download(argoModule, u.version)
	if err != nil {
		return err
	}
	dockerfile, err := os.ReadFile(filepath.Join(dir, "Dockerfile"))
	if match := golangImage.FindSubmatch(dockerfile); match != nil {
		if theirs := "go" + string(match[1]); version.Compare(theirs, "go"+toolchainOf(ours)) > 0 {
			return ours.AddToolchainStmt(theirs)
		}
	}
	return err
}
