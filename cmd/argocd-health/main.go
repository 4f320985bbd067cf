// Command argocd-health checks, explains, lints and tests health rules.
package main

import (
	"fmt"

	"github.com/argoproj/argo-cd/v3/common"
)

func main() {
	fmt.Println(common.GetVersion())
}
