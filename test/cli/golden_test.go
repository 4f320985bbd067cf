package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write the golden files in place of comparing with them")

// The exit codes stand here, so that -update cannot change them.
func TestGolden(t *testing.T) {
	t.Parallel()
	const (
		example = " --argocd-cm-path " + exampleSettings
		values  = " --argocd-cm-path testdata/check/values.yaml"
	)
	reported := func(name string) string { return " --argocd-cm-path " + reportedCases + "/" + name + "/argocd-cm.yaml" }
	for _, tt := range []struct {
		name, args, stdin string
		exit              int
	}{
		{name: "check-example", args: "check " + exampleResources + example, exit: 1},
		{name: "check-mixed", args: "check testdata/check/mixed.yaml" + values, exit: 1},
		{name: "check-mixed-json", args: "check -o json --fail-on none -" + values, stdin: readFile(t, "testdata/check/mixed.yaml")},
		{name: "check-uncounted", args: "check testdata/check/uncounted.yaml" + values},
		{name: "check-empty-list", args: "check - -o json", stdin: "{apiVersion: v1, kind: List, items: []}"},
		{name: "check-bad-document", args: "check -", stdin: "{apiVersion: v1, kind: Pod}\n---\nkind: [", exit: 2},
		{name: "check-no-input", args: "check -", exit: 2},
		{name: "check-no-file", args: "check nowhere\x1b.yaml", exit: 2},
		{name: "check-bad-status", args: "check - --fail-on Broken", exit: 2},
		{name: "check-empty-path", args: "check " + exampleResources + " --argocd-cm-path=", exit: 2},
		{name: "check-refused-settings", args: "check " + exampleResources + " --argocd-cm-path testdata/lint/faulty.yaml", exit: 2},

		{name: "check-stock", args: "check --target stock " + exampleResources + "/queue.yaml" + example, exit: 1},
		{name: "check-application", args: "check -", stdin: "{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: shop}}"},
		{name: "check-script", args: "check --script testdata/suites/script/health.lua testdata/suites/script/testdata"},
		{name: "check-script-and-settings", args: "check --script testdata/suites/script/health.lua -" + example, exit: 2},

		{name: "diff", args: "diff testdata/diff/resources.yaml --argocd-cm-path testdata/diff/values.yaml", exit: 1},
		{name: "diff-json", args: "diff -o json " + exampleResources + "/topic.yaml" + example, exit: 1},
		{name: "diff-nothing", args: "diff -o json " + exampleResources + "/widget.yaml" + example},
		{name: "diff-settings", args: "diff " + exampleResources + "/widget.yaml --old-argocd-cm-path testdata/diff/values.yaml" + example, exit: 1},
		{name: "diff-no-new-settings", args: "diff - --old-argocd-cm-path " + exampleSettings, exit: 2},

		{name: "explain-stock", args: "explain --target stock " + exampleResources + "/queue.yaml operators.coreos.com/InstallPlan" + example},
		{name: "explain-kinds", args: "explain s3.aws.upbound.io/ProviderConfig apps/v1/Deployment Pod app/Deployment" + example},
		{name: "explain-json", args: "explain -o json " + exampleResources + "/widget.yaml" + example},
		{
			name: "explain-crd-names", args: "explain policies.example.com gateways.a.example.com certificates.cert-manager.io ingresses.networking.k8s.io Deployment.apps --argocd-cm-path -",
			stdin: `configs: {cm: {resource.customizations: '{example.com/Policy: {health.lua: a}, "*.example.com/Gateway": {health.lua: b}}'}}`,
		},
		{name: "explain-unknown-crd-name", args: "explain examples.sqs.aws.upbound.io" + example, exit: 2},
		{name: "explain-no-check", args: "explain rbac.authorization.k8s.io/Role"},
		{name: "explain-unscripted", args: "explain example.org/Gadget" + reported("wildcard-without-script")},
		{name: "explain-no-directory", args: "explain deployment manifests/prod", exit: 2},
		{name: "explain-no-script", args: "explain shop.example.com/Gadget" + reported("wildcard-without-script")},
		{name: "explain-near-miss", args: "explain apps/Deployment" + reported("misspelt-group")},
		{name: "explain-handover", args: "explain " + reportedCases + "/nil-reaches-go-check/object.yaml" + reported("nil-reaches-go-check")},
		{
			name: "explain-sort-order", args: "explain a.io/Ab --argocd-cm-path -",
			stdin: `configs: {cm: {resource.customizations: '{"*/A*": {health.lua: a}, "*/*b": {health.lua: b}}'}}`,
		},

		{name: "lint-faulty", args: "lint testdata/lint/faulty.yaml", exit: 1},
		{name: "lint-sound", args: "lint --strict --argocd-cm-path testdata/lint/sound.yaml"},
		{
			name: "lint-crossplane-wildcards", args: "lint --strict -",
			stdin: `configs: {cm: {resource.customizations: '{"*.crossplane.io/*": {health.lua: return}, "*.upbound.io/*": {health.lua: return}}'}}`,
		},
		{name: "lint-warning", args: "lint" + reported("misspelt-group")},
		{name: "lint-strict-json", args: "lint --strict -o json" + reported("misspelt-group"), exit: 1},
		{name: "lint-ignore", args: "lint --strict --ignore crossing-keys,hides-built-in" + example},
		{name: "lint-stock", args: "lint --target stock testdata/diff/values.yaml"},
		{name: "lint-script", args: "lint --strict testdata/lint/health.lua testdata/suites/script/health.lua", exit: 1},
		{
			name: "lint-deliberate-overrides", args: "lint --strict -",
			stdin: `configs: {cm: {resource.customizations: '{"*.upbound.io/*": &s {health.lua: "return {status = \"Healthy\"}"}, operators.coreos.com/Subscription: *s}'}}`,
		},
		{name: "lint-no-settings", args: "lint", exit: 2},
		{
			name: "lint-forgotten-bar", args: "lint -", exit: 1,
			stdin: "configs:\n  cm:\n    resource.customizations:\n      apps/Deployment: {}\n",
		},

		{name: "test-script", args: "test -v testdata/suites/script"},
		{name: "test-coverage", args: "test --coverage testdata/suites/ranked" + reported("overlapping-wildcards")},
		{name: "test-stock", args: "test --target stock testdata/suites/ranked" + reported("overlapping-wildcards"), exit: 1},
		{name: "test-ranked", args: "test testdata/suites/ranked" + reported("overlapping-wildcards")},
		{name: "test-wrong-settings", args: "test testdata/suites/ranked" + reported("wildcard-without-script"), exit: 1},
		{name: "test-bad-suites", args: "test testdata/suites/failing testdata/suites/empty testdata/check", exit: 2},

		{name: "export", args: "export testdata/export/kinds.yaml --argocd-cm-path testdata/export/argocd-cm.yaml"},
		{name: "export-no-kinds", args: "export" + example, exit: 2},
		{name: "export-pattern-as-kind", args: "export -" + example, stdin: "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, spec: {group: a.io, names: {kind: '*'}}}", exit: 2},

		{name: "unknown-command", args: "chekc", exit: 2},
		{name: "complete-status", args: "__complete check --fail-on De"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			requireGolden(t, tt.name, tt.exit, run(t, tt.stdin, strings.Fields(tt.args)...))
		})
	}
}

func requireGolden(t *testing.T, name string, exit int, got outcome) {
	t.Helper()
	assert.Equal(t, exit, got.exit)
	text := fmt.Sprintf("--- stdout\n%s--- stderr\n%s", got.stdout, got.stderr)
	path := filepath.Join("testdata/golden", name+".txt")
	if *update {
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	require.Equal(t, readFile(t, path), text)
}
