package healthmatch

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	builtinScriptFile = "health.lua"
	// builtinWildcard stands for a star in the name of a directory.
	builtinWildcard = "_"
)

// Builtins are the health checks that come with Argo CD.
type Builtins struct {
	scripts map[string]string // by directory
	// wildcardDirs is sorted, and the first that matches wins.
	wildcardDirs []string
	hasGoCheck   func(schema.GroupKind) bool
}

// LoadBuiltins reads the <group>/<Kind>/health.lua files in scripts. hasGoCheck reports the kinds checked in Go.
func LoadBuiltins(scripts fs.FS, hasGoCheck func(schema.GroupKind) bool) (*Builtins, error) {
	b := &Builtins{scripts: map[string]string{}, hasGoCheck: hasGoCheck}
	err := fs.WalkDir(scripts, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != builtinScriptFile {
			return err
		}
		script, err := fs.ReadFile(scripts, file)
		if err != nil {
			return err
		}
		return b.add(path.Dir(file), string(script))
	})
	if err != nil {
		return nil, fmt.Errorf("failed to load built-in health scripts: %w", err)
	}
	slices.Sort(b.wildcardDirs)
	return b, nil
}

func (b *Builtins) add(dir, script string) error {
	b.scripts[dir] = script
	if !strings.Contains(dir, builtinWildcard) {
		return nil
	}
	if !doublestar.ValidatePattern(builtinPattern(dir)) {
		return fmt.Errorf("directory %q is not a valid pattern", dir)
	}
	b.wildcardDirs = append(b.wildcardDirs, dir)
	return nil
}

// matching returns the built-in checks for gk in order of precedence.
func (b *Builtins) matching(gk schema.GroupKind) []Check {
	name := nameOf(gk)
	var checks []Check
	if script, ok := b.scripts[name]; ok {
		checks = append(checks, Check{Source: SourceExactBuiltin, Key: name, Script: script, UseOpenLibs: true})
	}
	for _, dir := range b.wildcardDirs {
		if doublestar.MatchUnvalidated(builtinPattern(dir), name) {
			checks = append(checks, Check{Source: SourceWildcardBuiltin, Key: dir, Script: b.scripts[dir], UseOpenLibs: true})
		}
	}
	if b.hasGoCheck(gk) {
		checks = append(checks, Check{Source: SourceGo, Key: name})
	}
	return checks
}

func builtinPattern(dir string) string {
	return strings.ReplaceAll(dir, builtinWildcard, "*")
}
