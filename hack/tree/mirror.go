package main

import (
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

const ourModule = "argocd-health"

// mirroredDirs hold the files that have the same path here and upstream.
var mirroredDirs = []string{"controller", "resource_customizations", "util"}

var importsToUpstream = strings.NewReplacer(`"`+ourModule+"/", `"`+argoModule+"/")

func isMirrored(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return fs.ValidPath(file) && slices.Contains(mirroredDirs, top)
}

// mirroredFiles leaves out what editors and file managers drop.
func (w workspace) mirroredFiles() []string {
	var files []string
	for _, dir := range mirroredDirs {
		_ = fs.WalkDir(os.DirFS(w.root), dir, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && isMirrored(file) && !strings.HasPrefix(entry.Name(), ".") && !strings.HasSuffix(file, "~") {
				files = append(files, file)
			}
			return nil
		})
	}
	return files
}

// importsFromUpstream undoes importsToUpstream for the packages that hold files.
func importsFromUpstream(files []string) *strings.Replacer {
	var pairs []string
	for _, file := range files {
		if path.Ext(file) == ".go" {
			pairs = append(pairs, `"`+path.Join(argoModule, path.Dir(file))+`"`, `"`+path.Join(ourModule, path.Dir(file))+`"`)
		}
	}
	return strings.NewReplacer(pairs...)
}

// rewriteImports also formats Go source, which sorts the imports again.
func rewriteImports(file, content string, imports *strings.Replacer) (string, error) {
	if path.Ext(file) != ".go" {
		return content, nil
	}
	formatted, err := format.Source([]byte(imports.Replace(content)))
	if err != nil {
		return "", fmt.Errorf("%s:%w", file, err)
	}
	return string(formatted), nil
}
