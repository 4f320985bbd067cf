package output

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// WriteFile writes all of data, or leaves things as they were. A file keeps its mode, and a link stays a link.
func WriteFile(path string, data []byte) error {
	if err := replace(path, data); err != nil {
		// The wrapper may name the temporary file.
		return fmt.Errorf("%s: it was not written: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replace(path string, data []byte) (err error) {
	_, err = os.Stat(path)
	isNew := errors.Is(err, fs.ErrNotExist)
	// A rename alone would heed neither the file's permissions nor the umask.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		_, err = file.Write(data) // A pipe or a device has nothing to lose.
		return err
	case info.Mode()&0o222 == 0:
		return errors.New("it is read-only")
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	if err = renameOver(path, info, data); err != nil && isNew {
		os.Remove(path)
	}
	return err
}

func renameOver(path string, old fs.FileInfo, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".argocd-health-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	if stat, ok := old.Sys().(*syscall.Stat_t); ok {
		// Root in a container must not take a user's file. Others may not give one away, which is no reason to fail.
		_ = temp.Chown(int(stat.Uid), int(stat.Gid))
	}
	_, err = temp.Write(data)
	if err := cmp.Or(err, temp.Chmod(old.Mode()), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
