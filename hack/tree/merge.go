package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// merge writes the files that the tree has changed since before, or none if one conflicts with the repository.
func (w workspace) merge(before, tree, repository map[string]string) error {
	patches, err := w.patches()
	if err != nil {
		return err
	}
	// Patches written by hand get the name and form that render gives them.
	writes := map[string]*string{}
	for _, file := range slices.Concat(patches, slices.Collect(maps.Keys(repository))) {
		if !isMirrored(file) {
			writes[file] = lookUp(repository, file)
		}
	}
	either := maps.Clone(before)
	maps.Copy(either, tree)
	for _, file := range slices.Sorted(maps.Keys(either)) {
		old, edited := lookUp(before, file), lookUp(tree, file)
		if same(old, edited) {
			continue
		}
		if writes[file], err = w.mergeFile(old, cmp.Or(lookUp(repository, file), w.read(file)), edited); err != nil {
			return fmt.Errorf("%s was changed both here and in the tree, so nothing was written: undo one change, or move %s aside and cherry-pick from it into a new tree", file, treeDir)
		}
	}
	for _, file := range slices.Sorted(maps.Keys(writes)) {
		if err := w.write(file, writes[file]); err != nil {
			return err
		}
	}
	return nil
}

// mergeFile joins two edits of old. Here and below, content is nil where there is no such file.
func (w workspace) mergeFile(old, current, edited *string) (*string, error) {
	if same(current, old) || same(current, edited) {
		return edited, nil
	}
	args := []string{"merge-file", "--stdout"}
	for i, content := range []*string{current, old, edited} {
		if content == nil {
			return nil, fs.ErrNotExist
		}
		args = append(args, filepath.Join(w.scratch, strconv.Itoa(i)))
		if err := os.WriteFile(args[len(args)-1], []byte(*content), 0o600); err != nil {
			return nil, err
		}
	}
	merged := w.git.raw(args...)
	return &merged, *w.git.err
}

func lookUp(files map[string]string, file string) *string {
	if content, ok := files[file]; ok {
		return &content
	}
	return nil
}

func same(a, b *string) bool {
	return a == b || a != nil && b != nil && *a == *b
}

func (w workspace) read(file string) *string {
	content, err := os.ReadFile(filepath.Join(w.root, file))
	if err != nil {
		return nil
	}
	return new(string(content))
}

func (w workspace) write(file string, content *string) error {
	target := filepath.Join(w.root, file)
	switch {
	case same(w.read(file), content):
		return nil
	case content == nil:
		log.Printf("removing %s", file)
		return os.Remove(target)
	}
	log.Printf("writing %s", file)
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	return os.WriteFile(target, []byte(*content), 0o644)
}
