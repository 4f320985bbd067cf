package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The cases are model-written and model-labelled.
func TestKustomizationsAndPatches(t *testing.T) {
	t.Parallel()
	const (
		cases  = "testdata/kustomize/"
		widget = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: sample}}"
	)
	for _, tt := range []struct {
		paths   []string
		message string
	}{
		{[]string{"directory"}, "from the base"},
		{[]string{"directory/kustomization.yaml"}, "from the base"},
		{[]string{"null"}, ""},
		{[]string{"other-target/argocd-cm.yaml", "other-target/kustomization.yaml"}, "from the base"},
		{[]string{"patch-replace/argocd-cm.yaml", "patch-replace/kustomization.yaml"}, "from the patch"},
		{[]string{"merge-patch-no-kind.yaml"}, "from the patch"},
	} {
		args := []string{"check", "-", "-o", "json"}
		for _, path := range tt.paths {
			args = append(args, "--argocd-cm-path", cases+path)
		}
		got := run(t, widget, args...)
		assert.Equal(t, tt.message, got.resources(t)[0].Message, tt.paths)
		assert.Empty(t, got.stderr, tt.paths)
	}
	linted := run(t, "", "lint", "--strict", cases+"directory", cases+"null/kustomization.yaml")
	assert.Zero(t, linted.exit, linted.stdout)
}
