package main

import (
	"go/format"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const scriptsDir = "resource_customizations"

// mirroredDirs hold the files that have the same path here and upstream.
var mirroredDirs = []string{"controller", "gitops-engine", scriptsDir, "util"}

// gitops-engine is a module of its own upstream.
var importsToUpstream = strings.NewReplacer(
	`"`+ourModule+"/gitops-engine/", `"`+engineModule+"/",
	`"`+ourModule+"/", `"`+argoModule+"/",
)

func isMirrored(file string) bool {
	top, _, _ := strings.Cut(file, "/")
	return fs.ValidPath(file) && slices.Contains(mirroredDirs, top)
}

// isOurs reports whether a changed file is kept whole in this repository: because it is here already, or because it is
// new and in a directory that upstream lacks. A new file in one of upstream's packages would not compile here.
func isOurs(pristine string, c change) bool {
	return isMirrored(c.to) && (exists(c.to) || c.from == "" && tree.resolve(pristine+":"+path.Dir(c.to)) == "")
}

// importsFromUpstream undoes importsToUpstream for the packages that hold files.
func importsFromUpstream(files map[string]string) *strings.Replacer {
	var pairs []string
	for file := range files {
		if path.Ext(file) == ".go" {
			ours := `"` + path.Join(ourModule, path.Dir(file)) + `"`
			pairs = append(pairs, importsToUpstream.Replace(ours), ours)
		}
	}
	return strings.NewReplacer(pairs...)
}

// rewriteImports also formats Go source, which sorts the imports again.
func rewriteImports(file, content string, imports *strings.Replacer) string {
	if path.Ext(file) != ".go" {
		return content
	}
	formatted, err := format.Source([]byte(imports.Replace(content)))
	if err != nil {
		fatalf("%s:%v", file, err)
	}
	return string(formatted)
}
