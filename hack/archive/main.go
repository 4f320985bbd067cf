// Command archive packs release archives that depend only on the names and contents of their files, which tar on Linux
// and macOS cannot both be made to do. It prints a line for sha256sum -c.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

const extension = ".tar.gz"

func main() {
	log.SetFlags(0)
	log.SetPrefix("archive: ")
	if len(os.Args) < 3 || !strings.HasSuffix(os.Args[1], extension) {
		log.Fatal("usage: archive NAME" + extension + " FILE...")
	}
	name := filepath.Base(os.Args[1])
	archive, err := pack(strings.TrimSuffix(name, extension), os.Args[2:])
	if err == nil {
		err = os.WriteFile(os.Args[1], archive, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x  %s\n", sha256.Sum256(archive), name)
}

// pack puts the files side by side in dir.
func pack(dir string, files []string) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	for _, file := range files {
		if err := add(writer, path.Join(dir, filepath.Base(file)), file); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return archive.Bytes(), err
}

func add(writer *tar.Writer, name, file string) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	header := &tar.Header{Name: name, Size: int64(len(content)), Mode: 0o644, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	if info.Mode()&0o100 != 0 {
		header.Mode = 0o755
	}
	if err := writer.WriteHeader(header); err != nil {
		return err
	}
	_, err = writer.Write(content)
	return err
}
