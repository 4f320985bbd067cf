// Command tree keeps build/argo-cd, a git repository of Argo CD with one commit for each topic, in step with the
// patches and packages of this repository. Run it from the repository's root; docs/patches.md describes its use.
package main

import (
	"fmt"
	"log"
	"os"
)

const usage = "usage: tree assemble | export | ldflags"

func main() {
	log.SetFlags(0)
	log.SetPrefix("tree: ")
	if len(os.Args) != 2 {
		log.Fatal(usage)
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(command string) error {
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	pinned, err := pinnedUpstream()
	if err != nil {
		return err
	}
	w := newWorkspace(root, pinned)
	switch command {
	case "assemble":
		return w.update()
	case "export":
		return w.export()
	case "ldflags":
		flags, err := w.ldflags()
		fmt.Println(flags)
		return err
	default:
		return fmt.Errorf("unknown command %q; %s", command, usage)
	}
}
