package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A second copy of a package would have caches and error types of its own.
func TestBinaryLinksOnlyTheTreesCopyOfOurPackages(t *testing.T) {
	binary := readFile(t, command(t).Path)
	hasTheirs := strings.Contains(binary, "github.com/argoproj/argo-cd/v3/util/lua/healthvm.")
	assert.True(t, hasTheirs, "it lacks the tree's healthvm")
	assert.Empty(t, regexp.MustCompile(`argocd-health/(controller|util)/[\w/]+`).FindString(binary))
}
