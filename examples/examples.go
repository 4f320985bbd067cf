// Package examples gives the demo and the tests the example files.
package examples

import "embed"

// Files holds argocd-cm.yaml, the directory resources, and the override for an app of apps.
//
//go:embed argocd-cm.yaml resources app-of-apps
var Files embed.FS
