package main

import (
	"go/version"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// followers repeat the version of Argo CD in go.mod, because the tools and people that read them do not look there.
var followers = []string{"Dockerfile", "README.md", "deploy/kustomize/component/kustomization.yaml", "deploy/kustomize/kustomization.yaml"}

var (
	golangImage  = regexp.MustCompile(`golang:(\d+\.\d+\.\d+)`)
	goVersionArg = regexp.MustCompile(`(?m)^ARG GO_VERSION=(\S+)`)
)

// pinFiles returns go.mod, go.sum and the followers as they are for another release.
//
// go get never lowers a dependency, so moving there and back would not end where it began. Instead the requirements are
// worked out anew from the release's own, keeping only those that we have raised, as for a security fix.
func pinFiles(release string) map[string]string {
	raised, least := requirements(parseMod(read("go.mod"))), requirements(parseMod(tidy(pinned, nil)["go.mod"]))
	maps.DeleteFunc(raised, func(path, current string) bool { return least[path] == "" || semver.Compare(current, least[path]) <= 0 })
	files := tidy(release, raised)
	for _, file := range followers {
		if exists(file) {
			files[file] = strings.ReplaceAll(read(file), pinned, release)
		}
	}
	// An older Go than that of the release's image would undo its security fixes.
	ours, theirs := goVersionArg.FindStringSubmatch(files["Dockerfile"]), golangImage.FindStringSubmatch(tree.run("show", release+":Dockerfile"))
	if ours != nil && theirs != nil && version.Compare("go"+theirs[1], "go"+ours[1]) > 0 {
		files["Dockerfile"] = goVersionArg.ReplaceAllLiteralString(files["Dockerfile"], "ARG GO_VERSION="+theirs[1])
	}
	return files
}

// tidy returns our go.mod and go.sum with the release's versions, or the raised ones if those are later. Of the
// requirements that neither names it keeps the direct ones, and go mod tidy finds the rest again.
func tidy(release string, raised map[string]string) map[string]string {
	ours, old, target := parseMod(read("go.mod")), parseMod(tree.run("show", pinned+":go.mod")), parseMod(tree.run("show", release+":go.mod"))
	theirs := requirements(target)
	theirs[argoModule], theirs[engineModule] = release, release
	edit := []string{"mod", "edit", "-go=" + target.Go.Version}
	if ours.Toolchain != nil && version.Compare(ours.Toolchain.Name, "go"+target.Go.Version) < 0 {
		edit = append(edit, "-toolchain=none")
	}
	for _, r := range ours.Require {
		if wanted := slices.MaxFunc([]string{theirs[r.Mod.Path], raised[r.Mod.Path]}, semver.Compare); wanted != "" {
			edit = append(edit, "-require="+r.Mod.Path+"@"+wanted)
		} else if r.Indirect {
			edit = append(edit, "-droprequire="+r.Mod.Path)
		}
	}
	// A replacement that stays is changed in place, so that the block keeps its layout.
	for _, r := range old.Replace {
		if !slices.ContainsFunc(target.Replace, func(kept *modfile.Replace) bool { return kept.Old == r.Old }) {
			edit = append(edit, "-dropreplace="+r.Old.String())
		}
	}
	for _, r := range target.Replace {
		if !modfile.IsDirectoryPath(r.New.Path) {
			edit = append(edit, "-replace="+r.Old.String()+"="+r.New.String())
		}
	}
	mod := filepath.Join(scratch, "go.mod")
	writeFiles(scratch, map[string]string{"go.mod": read("go.mod"), "go.sum": read("go.sum")})
	runGo(append(edit, mod)...)
	runGo("mod", "tidy", "-modfile="+mod)
	return map[string]string{"go.mod": read(mod), "go.sum": read(filepath.Join(scratch, "go.sum"))}
}

func parseMod(text string) *modfile.File {
	return must(modfile.Parse("go.mod", []byte(text), nil))
}

// requirements are versions by module path.
func requirements(file *modfile.File) map[string]string {
	versions := map[string]string{}
	for _, r := range file.Require {
		versions[r.Mod.Path] = r.Mod.Version
	}
	return versions
}
