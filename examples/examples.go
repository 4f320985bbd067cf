// Package examples gives the demo and the tests the files that `make example` judges.
package examples

import "embed"

// Files holds argocd-cm.yaml and the directory resources.
//
//go:embed argocd-cm.yaml resources
var Files embed.FS
