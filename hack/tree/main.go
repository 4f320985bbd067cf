// Command tree keeps build/argo-cd, a git repository of Argo CD with one commit for each topic, in step with the
// patches and packages of this repository. Run it from the repository's root; docs/patches.md and docs/upstream.md
// describe its use.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("tree: ")
	root, err := os.Getwd()
	if err == nil {
		err = run(root, os.Args[1:]...)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(root string, args ...string) error {
	command := parseCommand(args)
	if command == nil {
		return errors.New("usage: tree assemble | export | ldflags | prefix TOPICS | series DIR | alone | rebase VERSION | rebase-abort")
	}
	pinned, err := pinnedUpstream(root)
	if err != nil {
		return err
	}
	return inWorkspace(root, pinned, command)
}

func parseCommand(args []string) func(workspace) error {
	switch len(args) {
	case 1:
		return map[string]func(workspace) error{
			"assemble":     workspace.update,
			"export":       workspace.export,
			"rebase-abort": workspace.abortRebase,
			"alone": func(w workspace) error {
				commits, err := w.applyAlone()
				fmt.Println(strings.Join(commits, "\n"))
				return err
			},
			"ldflags": func(w workspace) error {
				fmt.Println(w.ldflags())
				return *w.git.err
			},
		}[args[0]]
	case 2:
		return map[string]func(workspace) error{
			"series": func(w workspace) error { return w.series(args[1]) },
			"rebase": func(w workspace) error { return w.rebase(args[1]) },
			"prefix": func(w workspace) error {
				flags, err := w.checkOutPrefix(args[1])
				fmt.Println(flags)
				return err
			},
		}[args[0]]
	}
	return nil
}
