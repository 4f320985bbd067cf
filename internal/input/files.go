// Package input reads the files that a user names: resources, and suites of tests. It takes YAML and JSON however they
// were saved, gives them the meaning that Kubernetes does, and refuses what is too large. Errors say where the fault is.
package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

var extensions = []string{".yaml", ".yml", ".json"}

// File is the text of one input, as UTF-8 with LF line ends.
type File struct {
	Name string
	Text string
}

// Find returns the files below dir whose names are wanted, in lexical order. It leaves out hidden directories.
func Find(dir string, wanted func(name string) bool) ([]string, error) {
	var paths []string
	// The separator makes the walk follow dir if it is a link.
	root := dir + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case !entry.IsDir() && wanted(entry.Name()):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// IsDir reports whether path names a directory.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return path != Stdin && err == nil && info.IsDir()
}

func isManifest(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name))) && !strings.HasPrefix(name, ".")
}

// Read reads a file, or stdin if path is "-".
func Read(path string, stdin io.Reader) (File, error) {
	if path == Stdin {
		return read("standard input", stdin)
	}
	return ReadFile(path)
}

// ReadFile reads a file in UTF-8, or in UTF-16 with a byte order mark.
func ReadFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, fileError(path, err)
	}
	defer file.Close()
	return read(path, file)
}

func read(name string, from io.Reader) (File, error) {
	size, from, err := measure(from)
	if err != nil {
		return File{}, fileError(name, err)
	}
	if size > MaxBytes {
		return File{}, fmt.Errorf("%s: %w", name, errTooLarge)
	}
	var text strings.Builder
	text.Grow(int(size))
	decoded := transform.NewReader(from, unicode.BOMOverride(encoding.UTF8Validator))
	_, err = io.Copy(&text, io.LimitReader(decoded, MaxBytes+1))
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return File{}, fmt.Errorf("%s: line %d is not UTF-8; save the file as UTF-8", name, strings.Count(text.String(), "\n")+1)
	case err != nil:
		return File{}, fileError(name, err)
	case text.Len() > MaxBytes:
		return File{}, fmt.Errorf("%s: %w", name, errTooLarge)
	case strings.Contains(text.String(), "\x00"):
		return File{}, fmt.Errorf("%s: it is binary, or UTF-16 without a byte order mark; save the file as UTF-8", name)
	}
	return File{Name: name, Text: strings.ReplaceAll(strings.ReplaceAll(text.String(), "\r\n", "\n"), "\r", "\n")}, nil
}

// measure returns the size of a file without reading it. A pipe has none, so that is read, to one byte past the limit.
func measure(from io.Reader) (int64, io.Reader, error) {
	if file, ok := from.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size(), from, nil
		}
	}
	// io.ReadAll would join the chunks, and so hold the input once more.
	var chunks []io.Reader
	for size := int64(0); ; {
		chunk := make([]byte, min(max(size, 1<<12), 1<<20))
		count, err := io.ReadFull(from, chunk)
		size, chunks = size+int64(count), append(chunks, bytes.NewReader(chunk[:count]))
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || size > MaxBytes {
			return size, io.MultiReader(chunks...), nil
		}
		if err != nil {
			return 0, nil, err
		}
	}
}

func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
