package settings

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"sigs.k8s.io/kustomize/api/konfig"

	"argocd-health/internal/input"
)

// minFileBytes is the least that a file counts for, so that bases which repeat one another come to an end.
const minFileBytes = 16 << 10

// ReadFile reads a file, standard input, or the kustomization of a directory.
func ReadFile(path string, stdin io.Reader) (input.File, error) {
	if !input.IsDir(path) {
		return input.Read(path, stdin)
	}
	if found := kustomizationIn(path); found != "" {
		return input.ReadFile(found)
	}
	return input.File{}, fmt.Errorf("%s: it is a directory with no kustomization.yaml; name the file that has the settings", path)
}

// kustomizationIn returns the path of a directory's kustomization, or "".
func kustomizationIn(dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if path := filepath.Join(dir, name); realPath(path) != "" {
			return path
		}
	}
	return ""
}

// opener keeps track of the files that kustomizations name.
type opener struct {
	// given are the files that the user named.
	given []input.File
	// opened are the absolute paths of those that a kustomization has named.
	opened map[string]bool
	// bytes counts against input.MaxBytes.
	bytes int
}

// read opens no more files after an error.
func (s *search) read(path string) input.File {
	if s.err != nil {
		return input.File{}
	}
	file, err := input.ReadFile(path)
	if s.bytes += max(len(file.Text), minFileBytes); s.bytes > input.MaxBytes {
		file, err = input.File{}, fmt.Errorf("%s: %w: the kustomization reads more than %d MiB", path, input.ErrLimit, input.MaxBytes>>20)
	}
	s.opened[absolute(path)] = true
	s.fail(err)
	return file
}

func (o *opener) isGiven(path string) bool {
	return slices.ContainsFunc(o.given, func(f input.File) bool { return absolute(f.Name) == absolute(path) })
}

func absolute(path string) string {
	path, _ = filepath.Abs(path) // It fails only with no working directory, and then so does reading.
	return path
}

// realPath returns the path of a regular file with no links in it, or "" if there is no such file.
func realPath(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	path, _ = filepath.EvalSymlinks(absolute(path))
	return path
}

// isFileBelow reports whether a regular file is in or below a directory, once links are followed.
func isFileBelow(dir, path string) bool {
	dir, _ = filepath.EvalSymlinks(absolute(dir))
	below, err := filepath.Rel(dir, realPath(path))
	return err == nil && realPath(path) != "" && filepath.IsLocal(below)
}
