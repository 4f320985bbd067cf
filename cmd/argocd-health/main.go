// Command argocd-health checks, explains, lints and tests health rules.
package main

import (
	"os"

	"argocd-health/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
