// Package argocdhealth embeds what the command needs to rebuild the patched build's health scripts. It is at the root
// because go:embed cannot reach a parent directory, and resource_customizations is copied into Argo CD's tree.
package argocdhealth

import "embed"

// Files holds the topics that change scripts, and the scripts that they copy whole.
//
//go:embed patches/scripts
//go:embed resource_customizations/*/*/health.lua
var Files embed.FS
