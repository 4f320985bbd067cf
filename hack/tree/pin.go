package main

import (
	"cmp"
	"errors"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// followers repeat the version of Argo CD in go.mod, because the tools and people that read them do not look there.
var followers = []string{
	"Dockerfile",
	"README.md",
	"deploy/kustomize/component/kustomization.yaml",
	"deploy/kustomize/kustomization.yaml",
}

// pinFiles returns go.mod, go.sum and the followers as they are for another release.
//
// go get never lowers a dependency, so moving there and back would not end where it began. Instead the requirements are
// worked out anew from the release's own, keeping only what we have asked for beyond those of the pinned release.
func (w workspace) pinFiles(to upstream) (map[string]string, error) {
	ours, errOurs := w.modFile()
	pinned, errPinned := w.upstream.modFile()
	target, errTarget := to.modFile()
	if err := cmp.Or(errOurs, errPinned, errTarget); err != nil {
		return nil, err
	}
	raised, err := w.raisedRequirements(pinned)
	if err != nil {
		return nil, err
	}
	followReplacements(ours, pinned, target)
	moved, err := w.tidy(ours, target, raised)
	if err != nil {
		return nil, err
	}

	mod, errMod := moved.Format()
	sum, errSum := os.ReadFile(filepath.Join(w.scratch, "go.sum"))
	files := map[string]string{"go.mod": string(mod), "go.sum": string(sum)}
	for _, file := range followers {
		if content := w.read(file); content != nil {
			files[file] = strings.ReplaceAll(*content, w.upstream.version, to.version)
		}
	}
	files["Dockerfile"], err = to.raiseImageGo(files["Dockerfile"])
	return files, errors.Join(errMod, errSum, err)
}

func readModFile(name string) (*modfile.File, error) {
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return modfile.Parse(name, text, nil)
}

func (w workspace) modFile() (*modfile.File, error) {
	return readModFile(filepath.Join(w.root, "go.mod"))
}

// modFile returns the release's go.mod, with requirements on the release itself added.
func (u upstream) modFile() (*modfile.File, error) {
	dir, err := u.download(argoModule, u.version)
	if err != nil {
		return nil, err
	}
	file, err := readModFile(filepath.Join(dir, "go.mod"))
	if err != nil {
		return nil, err
	}
	return file, errors.Join(file.AddRequire(argoModule, u.version), file.AddRequire(engineModule, u.version))
}

// requirements are versions by module path.
type requirements map[string]string

func requirementsOf(file *modfile.File) requirements {
	versions := requirements{}
	for _, r := range file.Require {
		versions[r.Mod.Path] = r.Mod.Version
	}
	return versions
}

// raisedRequirements returns those that are later than the pinned release makes them, as after a security fix.
func (w workspace) raisedRequirements(pinned *modfile.File) (requirements, error) {
	ours, err := w.modFile()
	if err != nil {
		return nil, err
	}
	raised := requirementsOf(ours)
	tidied, err := w.tidy(ours, pinned, nil)
	if err != nil {
		return nil, err
	}
	least := requirementsOf(tidied)
	maps.DeleteFunc(raised, func(path, current string) bool { return least[path] == "" || semver.Compare(current, least[path]) <= 0 })
	return raised, nil
}

// tidy gives the requirements of ours the release's versions, or the raised ones if those are later, and returns what
// go mod tidy makes of that. Of those that neither names, it keeps the direct ones, and tidy finds the rest again.
func (w workspace) tidy(ours, release *modfile.File, raised requirements) (*modfile.File, error) {
	theirs := requirementsOf(release)
	var required []*modfile.Require
	for _, r := range ours.Require {
		wanted := slices.MaxFunc([]string{theirs[r.Mod.Path], raised[r.Mod.Path]}, semver.Compare)
		if wanted != "" || !r.Indirect {
			required = append(required, &modfile.Require{Mod: module.Version{Path: r.Mod.Path, Version: cmp.Or(wanted, r.Mod.Version)}, Indirect: r.Indirect})
		}
	}
	ours.SetRequireSeparateIndirect(required)
	errGo := ours.AddGoStmt(release.Go.Version)
	if ours.Toolchain != nil && version.Compare(ours.Toolchain.Name, "go"+release.Go.Version) < 0 {
		ours.DropToolchainStmt()
	}
	ours.Cleanup()
	mod, errMod := ours.Format()
	sum, errSum := os.ReadFile(filepath.Join(w.root, "go.sum"))
	name := filepath.Join(w.scratch, "go.mod")
	if err := cmp.Or(errGo, errMod, errSum, os.WriteFile(name, mod, 0o600), os.WriteFile(filepath.Join(w.scratch, "go.sum"), sum, 0o600)); err != nil {
		return nil, err
	}
	if _, err := goCommand(w.root, "mod", "tidy", "-modfile="+name); err != nil {
		return nil, err
	}
	return readModFile(name)
}

// followReplacements swaps the pinned release's replacements for the target's, but for those by a directory.
func followReplacements(ours, pinned, target *modfile.File) {
	// These calls cannot fail. An entry that stays is changed in place, so that the block keeps its layout.
	for _, old := range pinned.Replace {
		if !slices.ContainsFunc(target.Replace, func(r *modfile.Replace) bool { return r.Old == old.Old }) {
			_ = ours.DropReplace(old.Old.Path, old.Old.Version)
		}
	}
	for _, r := range target.Replace {
		if !modfile.IsDirectoryPath(r.New.Path) {
			_ = ours.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version)
		}
	}
}
