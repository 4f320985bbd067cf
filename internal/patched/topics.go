package patched

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const (
	scriptsDir    = "resource_customizations/"
	scriptPattern = "*/*/health.lua"
)

// applyTopics returns the health scripts of stock as the patches of project leave them.
func applyTopics(stock, project fs.FS) (fs.FS, error) {
	scripts := fstest.MapFS{}
	names, _ := fs.Glob(stock, scriptPattern) // The pattern is valid.
	for _, name := range names {
		script, err := fs.ReadFile(stock, name)
		if err != nil {
			return nil, err
		}
		scripts[name] = &fstest.MapFile{Data: script}
	}
	return scripts, fs.WalkDir(project, "patches", func(patch string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(patch) != ".patch" {
			return err
		}
		if err := applyTopic(scripts, project, patch); err != nil {
			return fmt.Errorf("%s does not apply exactly; run `make patches` and build again: %w", patch, err)
		}
		return nil
	})
}

// applyTopic follows the format that docs/patches.md describes.
func applyTopic(scripts fstest.MapFS, project fs.FS, patch string) error {
	text, err := fs.ReadFile(project, patch)
	if err != nil {
		return err
	}
	_, changes, _ := bytes.Cut(text, []byte("\n---\n"))
	diffs, wholeFiles, err := gitdiff.Parse(bytes.NewReader(changes))
	if err != nil {
		return err
	}
	for _, diff := range diffs {
		before, _ := scripts.ReadFile(scriptName(diff.OldName)) // A new file has nothing before it.
		delete(scripts, scriptName(diff.OldName))
		if name := scriptName(diff.NewName); name != "" {
			var after bytes.Buffer
			if err := gitdiff.Apply(&after, bytes.NewReader(before), diff); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			scripts[name] = &fstest.MapFile{Data: after.Bytes()}
		}
	}
	for line := range strings.Lines(wholeFiles) {
		field, file, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch name := scriptName(file); {
		case field == "Remove":
			delete(scripts, name)
		case field == "Copy" && name != "":
			script, err := fs.ReadFile(project, file)
			if err != nil {
				return err
			}
			scripts[name] = &fstest.MapFile{Data: script}
		}
	}
	return nil
}

// scriptName returns the name that a file of Argo CD's has among the scripts, or "" if it is no health script.
func scriptName(file string) string {
	if isScript, _ := path.Match(scriptsDir+scriptPattern, file); !isScript {
		return ""
	}
	return strings.TrimPrefix(file, scriptsDir)
}
