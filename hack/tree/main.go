// Command tree keeps build/argo-cd, a git repository of Argo CD with one commit for each topic, in step with the
// patches and packages of this repository. Run it from the repository's root; docs/patches.md and docs/upstream.md
// describe its use.
//
// Any failure ends the command. So each one works in scratch files and git objects, and changes the user's files last.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("tree: ")
	flag.Parse()
	command, ok := map[string]func(){
		"assemble":     update,
		"export":       export,
		"alone":        printAlone,
		"series":       func() { writeSeries(flag.Arg(1)) },
		"rebase":       func() { rebase(flag.Arg(1)) },
		"rebase-abort": abortRebase,
		"releases":     printReleases,
		"conflicts":    func() { printConflicts(flag.Arg(1)) },
		"without":      func() { rebaseWithout(flag.Arg(1), strings.Fields(flag.Arg(2))) },
		"ldflags":      func() { fmt.Println(argocdFlags(flag.Arg(1))) },
		"cli-ldflags":  func() { fmt.Println(cliFlags()) },
		"archive":      func() { writeArchive(flag.Args()[1:]) },
	}[flag.Arg(0)]
	if !ok {
		fatalf("usage: tree assemble | export | alone | series DIR | rebase VERSION | rebase-abort | releases | conflicts VERSION | " +
			"without VERSION [NAMES] | ldflags [TOPICS] | cli-ldflags | archive NAME FILE...")
	}
	openTree()
	command()
	check(os.RemoveAll(scratch))
}

func fatalf(format string, args ...any) {
	_ = os.RemoveAll(scratch)
	log.Fatalf(format, args...)
}

func check(err error) {
	if err != nil {
		fatalf("%v", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func tempDir() string {
	return must(os.MkdirTemp(scratch, ""))
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func read(file string) string {
	return string(must(os.ReadFile(file)))
}

// writeFiles takes contents by their paths under dir.
func writeFiles(dir string, files map[string]string) {
	for file, content := range files {
		check(os.MkdirAll(filepath.Join(dir, filepath.Dir(file)), 0o755))
		check(os.WriteFile(filepath.Join(dir, file), []byte(content), 0o644))
	}
}
