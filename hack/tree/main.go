// Command tree keeps build/argo-cd, a git repository of Argo CD with one commit for each topic, in step with the
// patches and packages of this repository. Run it from the repository's root; docs/patches.md describes its use.
package main

import (
	"fmt"
	"log"
	"os"
)

var commands = map[string]func(workspace) error{
	"assemble": workspace.update,
	"export":   workspace.export,
	"ldflags": func(w workspace) error {
		fmt.Println(w.ldflags())
		return *w.git.err
	},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("tree: ")
	if len(os.Args) != 2 || commands[os.Args[1]] == nil {
		log.Fatal("usage: tree assemble | export | ldflags")
	}
	if err := run(commands[os.Args[1]]); err != nil {
		log.Fatal(err)
	}
}

func run(command func(workspace) error) error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	pinned, err := pinnedUpstream()
	if err != nil {
		return err
	}
	return inWorkspace(root, pinned, command)
}
