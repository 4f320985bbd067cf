package cli

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestALongTextIsNotRepeated(t *testing.T) {
	t.Parallel()
	const rows = 100
	long := strings.Repeat("x", 100_000)
	widget := func(kind, metadata string) string {
		return fmt.Sprintf("---\n{apiVersion: a.io/v1, kind: %s, metadata: {%s}}\n", kind, metadata)
	}
	settings := func(key, script string) string {
		entry := fmt.Sprintf("? %q\n: {health.lua: %q}", key, script)
		return "--argocd-cm-path=" + writeFile(t, "cm.yaml", fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {resource.customizations: %q}}", entry))
	}
	const script = "return {status = 'Degraded'}"
	widgets, longKey := strings.Repeat(widget("W", "name: a"), rows), "{a.io,apps,"+long+"}/*"
	suite := scriptSuite(t, "", "tests:\n"+strings.Repeat("- inputPath: input.yaml\n", rows))
	assertSmall := func(name, text string) {
		assert.Greater(t, strings.Count(text, "\n"), rows, name)
		assert.Less(t, len(text), rows*len(long)/5, name)
	}

	for name, first := range map[string]string{"name": widget("W", "name: "+long), "namespace": widget("W", "name: a, namespace: "+long), "kind": widget(long, "name: a")} {
		for _, args := range [][]string{{"check"}, {"diff", "--old-" + strings.TrimPrefix(settings("*/*", "return nil"), "--")}} {
			command, got := args[0], run(t, first+widgets, append(args, "-", settings("*/*", script))...)
			assertSmall(command+" "+name, got.stdout)
			assert.NotContains(t, got.stdout, "bytes cut]", name)
		}
	}
	for name, flag := range map[string]string{"key": settings(longKey, script), "message": settings("*/*", "return {status = 'Degraded', message = '"+long+"'}")} {
		for _, command := range []string{"check", "explain"} {
			assertSmall(command+" "+name, run(t, widgets, command, "-", flag).stdout)
			assertSmall(command+" JSON "+name, run(t, widgets, command, "-", flag, "-o", "json").stdout)
		}
		report := filepath.Join(t.TempDir(), "report.xml")
		assertSmall("test "+name, run(t, "", "test", suite, flag, "--junit", report).stdout)
		assertSmall("JUnit "+name, readFile(t, report))
	}
	var mistakes strings.Builder
	for i := range rows {
		fmt.Fprintf(&mistakes, "if obj.a%d then return {status = 'Ready%[1]d'} end\n", i)
	}
	assertSmall("lint", run(t, "", "lint", settings(longKey, mistakes.String()), "-o", "json").stdout)

	got := run(t, widget("W", "name: "+long), "check", "-", settings("*/*", "return {status = 'Healthy', message = obj.metadata.name}"), "-o", "json")
	assert.Len(t, got.resources(t)[0].Message, len(long), "a message from the resource stays whole")
}
