// Command argocd-health checks, explains, lints and tests health rules.
package main

import (
	"os"

	"argocd-health/internal/commands"
)

func main() {
	os.Exit(commands.Main())
}
