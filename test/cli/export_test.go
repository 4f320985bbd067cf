package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/input"
	"argocd-health/internal/settings"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

const (
	exportSettings = "testdata/export/argocd-cm.yaml"
	exportKinds    = "testdata/export/kinds.yaml"
)

// stockOverrides reads a ConfigMap with stock's parser, which is the one that this package links.
func stockOverrides(t *testing.T, text string) settings.Overrides {
	t.Helper()
	var cm corev1.ConfigMap
	require.NoError(t, yaml.UnmarshalStrict([]byte(text), &cm))
	overrides, err := settings.ParseOverrides(t.Context(), cm.Data)
	require.NoError(t, err)
	return overrides
}

func TestStockGivesOurVerdictsAfterExport(t *testing.T) {
	t.Parallel()
	for cm, resources := range map[string]string{exampleSettings: exampleResources, exportSettings: exportKinds} {
		ours := run(t, "", "check", resources, "-o", "json", "--argocd-cm-path", cm).resources(t)
		exported := run(t, "", "export", resources, "--with-scripts", "crossplane,olm", "--argocd-cm-path", cm)
		require.Zero(t, exported.exit, exported.stderr)

		disagreements := func(overrides lua.ResourceHealthOverrides) (count int) {
			i := 0
			require.NoError(t, input.Reader{}.Each([]string{resources}, func(obj *unstructured.Unstructured) {
				for range 50 {
					var got health.HealthStatus
					if status, _ := health.GetResourceHealth(obj, overrides); status != nil {
						got = *status
					}
					if string(got.Status) != ours[i].Status || got.Message != ours[i].Message {
						count++
					}
				}
				i++
			}))
			return count
		}
		assert.Zero(t, disagreements(stockOverrides(t, exported.stdout)), cm)
		assert.NotZero(t, disagreements(stockOverrides(t, readFile(t, cm))), "stock needs the export of %s", cm)
	}
}

func TestExportChangesNothingButHealth(t *testing.T) {
	t.Parallel()
	before := stockOverrides(t, readFile(t, exportSettings))
	after := stockOverrides(t, run(t, "", "export", exportKinds, "--with-scripts", "crossplane", "--argocd-cm-path", exportSettings).stdout)
	assert.Subset(t, slices.Collect(maps.Keys(after)), slices.Collect(maps.Keys(before)))
	var pinned []string
	for key, override := range after {
		if was := before[key]; was.HealthLua == "" && override.HealthLua != "" {
			pinned = append(pinned, key)
			override.HealthLua, override.UseOpenLibs = "", false
		}
		assert.Equal(t, before[key], override, key)
	}
	assert.ElementsMatch(t, []string{
		"acme.io/Database", "acme.io/XCache", "acme.io/XDatabase", "acme.io/XNetwork",
		"apiextensions.crossplane.io/CompositeResourceDefinition", "s3.aws.upbound.io/Bucket",
		"shop.example.com/Config", "shop.example.com/Gadget", "sql.db.example.com/Replica",
	}, pinned)
}

func TestExportOfAnExportIsTheSame(t *testing.T) {
	t.Parallel()
	args := []string{"export", exportKinds, "--with-scripts", "crossplane,olm", "--argocd-cm-path", "-"}
	first := run(t, readFile(t, exportSettings), args...).stdout
	require.NotEmpty(t, first)
	assert.Equal(t, first, run(t, first, args...).stdout)
}

func TestExportOfManyKindsAndItsWarnings(t *testing.T) {
	t.Parallel()
	var resources strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&resources, "--- {apiVersion: g%d.aws.upbound.io/v1, kind: Thing}\n", i)
	}
	for _, tt := range []struct {
		padding, exit int
		warning       string
	}{
		{0, 0, "parses on every refresh"},
		{200 << 10, 0, "--server-side"},
		{800 << 10, 0, "near the size limit"},
		{1000 << 10, 1, "over the size limit"},
	} {
		cm := writeFile(t, "values.yaml", "configs: {cm: {ui.bannercontent: x"+strings.Repeat("x", tt.padding)+"}}")
		got := run(t, resources.String(), "export", "-", "--with-scripts", "crossplane", "--argocd-cm-path", cm)
		assert.Equal(t, tt.exit, got.exit)
		assert.Contains(t, got.stderr, "Added 2000 exact keys")
		assert.Contains(t, got.stderr, tt.warning)
	}
}

func TestExportRefusesASettingThatIsWrittenTwice(t *testing.T) {
	t.Parallel()
	const values = "configs: {cm: {resource.customizations: '', resource.customizations: '{\"*/*\": {health.lua: return}}'}}"
	got := run(t, values, "export", exampleResources, "--argocd-cm-path", "-")
	assert.Equal(t, 2, got.exit)
	assert.Empty(t, got.stdout)
	assert.Contains(t, got.stderr, "cannot be written back; export from its rendered ConfigMap")
}
