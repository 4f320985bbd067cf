package main

import (
	"go/version"
	"os"
	"path/filepath"
	"regexp"
)

var (
	golangImage  = regexp.MustCompile(`golang:(\d+\.\d+\.\d+)`)
	goVersionArg = regexp.MustCompile(`(?m)^ARG GO_VERSION=(\S+)`)
)

// raiseImageGo keeps the Go in our Dockerfile no older than that of the release's image, whose security fixes we would
// otherwise undo.
func (u upstream) raiseImageGo(dockerfile string) (string, error) {
	dir, err := u.download(argoModule, u.version)
	if err != nil {
		return "", err
	}
	stock, err := os.ReadFile(filepath.Join(dir, "Dockerfile"))
	ours, theirs := goVersionArg.FindStringSubmatch(dockerfile), golangImage.FindStringSubmatch(string(stock))
	if ours != nil && theirs != nil && version.Compare("go"+theirs[1], "go"+ours[1]) > 0 {
		dockerfile = goVersionArg.ReplaceAllLiteralString(dockerfile, "ARG GO_VERSION="+theirs[1])
	}
	return dockerfile, err
}
