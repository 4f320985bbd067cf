package operators

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/export"
	"argocd-health/internal/patched"
	"argocd-health/internal/settings"
	"argocd-health/test/builtins"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// scripted returns every fixture and case that a script judges. The rest are for Go checks and the generic check.
func scripted(t *testing.T) map[string]*unstructured.Unstructured {
	t.Helper()
	objects := map[string]*unstructured.Unstructured{}
	for _, f := range patchedFixtures(t) {
		objects[f.File] = f.Object
	}
	require.NoError(t, filepath.WalkDir("..", func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".yaml" {
			return err
		}
		if cases, err := builtins.Load(file); err == nil { // Not every file is a case.
			objects[file] = cases[0].Object
		}
		return nil
	}))
	maps.DeleteFunc(objects, func(_ string, obj *unstructured.Unstructured) bool { return ours.CheckFor(obj).Script == "" })
	require.Greater(t, len(objects), 1500)
	return objects
}

// packFor returns the whole pack, with the composites among objects, as a ConfigMap and as stock reads that.
func packFor(t *testing.T, objects map[string]*unstructured.Unstructured) (string, settings.Overrides) {
	t.Helper()
	inUse := export.InUse{}
	for _, obj := range objects {
		if ours.CheckFor(obj).Source == healthmatch.SourceComposite {
			inUse.Add(obj)
		}
	}
	result, err := export.Pack(t.Context(), settings.Of(nil), inUse, nil)
	require.NoError(t, err)
	require.False(t, result.TooLarge)
	var cm corev1.ConfigMap
	require.NoError(t, yaml.UnmarshalStrict([]byte(result.YAML), &cm))
	overrides, err := settings.ParseOverrides(t.Context(), cm.Data)
	require.NoError(t, err)
	return result.YAML, overrides
}

// assertSame judges obj on stock's runtime with the pack, and on our build with and without it.
func assertSame(t *testing.T, pack settings.Overrides, oursWithPack *healthcheck.Checks, obj *unstructured.Unstructured, name string) {
	t.Helper()
	want, got := ours.Judge(obj), oursWithPack.Judge(obj)
	assert.Equal(t, shown(want, obj), shown(lua.ResourceHealthOverrides(pack), obj), "on stock: %s", name)
	assert.Equal(t, []any{want.Status, want.Expires}, []any{got.Status, got.Expires}, "on our build: %s", name)
}

func TestPackGivesOurVerdicts(t *testing.T) {
	t.Parallel()
	objects := scripted(t)
	_, pack := packFor(t, objects)
	oursWithPack := patched.For(pack)
	now := time.Now()
	// The clock of a bubble stands still, so no grace ends between two verdicts.
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(now))
		for name, obj := range objects {
			assertSame(t, pack, oursWithPack, obj, name)
			for _, age := range []time.Duration{time.Minute, time.Hour} {
				at, changed := now.Add(-age), obj.DeepCopy()
				builtins.Date(changed, at)
				changed.SetManagedFields([]metav1.ManagedFieldsEntry{{Time: &metav1.Time{Time: at}}})
				assertSame(t, pack, oursWithPack, changed, fmt.Sprintf("%s, %s old", name, age))
				changed.SetGeneration(changed.GetGeneration() + 1)
				assertSame(t, pack, oursWithPack, changed, fmt.Sprintf("%s, edited %s ago", name, age))
			}
		}
	})
}

func TestPackReadsTimesAndDurationsAsWeDo(t *testing.T) {
	t.Parallel()
	_, pack := packFor(t, nil)
	oursWithPack := patched.For(pack)
	synctest.Test(t, func(t *testing.T) {
		seen := map[health.HealthStatusCode]bool{}
		// It steps through the months, and over a leap day.
		for month := range 14 {
			time.Sleep(30 * 24 * time.Hour)
			graces := []string{"10m"}
			if month == 0 {
				graces = []string{"never", "0", "0s", "1h30m", "1.5h", "+090m", ".5h", "2.h", "5400000ms", "-1m", "30", "1d", "1..h", ".h", "", "soon"}
			}
			times := []string{"", "yesterday", "0001-01-01T00:00:00Z", "2999-01-01T00:00:00Z"}
			for _, age := range []time.Duration{599, 600, 5399, 5400} {
				at := time.Now().Add(-age * time.Second)
				times = append(times, at.UTC().Format(time.RFC3339), at.In(time.FixedZone("", -12600)).Format("2006-01-02T15:04:05.000Z07:00"))
			}
			for _, since := range times {
				for _, grace := range graces {
					obj := &unstructured.Unstructured{}
					require.NoError(t, yaml.Unmarshal(fmt.Appendf(nil, `{apiVersion: pkg.crossplane.io/v1, kind: Provider, metadata: {annotations: {%s: %q}},
						status: {conditions: [{type: Installed, status: "True"}, {type: Healthy, status: "False", reason: UnhealthyPackageRevision, lastTransitionTime: %q}]}}`,
						healthcheck.AnnotationGrace, grace, since), obj))
					assertSame(t, pack, oursWithPack, obj, since+" with the grace "+grace)
					seen[shown(ours.Judge(obj), obj)] = true
				}
			}
		}
		assert.Len(t, seen, 2)
	})
}

// Starting the binary is slow, so it gets only the objects whose verdict depends on the pack.
func TestPackOnTheStockBinary(t *testing.T) {
	t.Parallel()
	binary := os.Getenv("E2E_ARGOCD_STOCK")
	if binary == "" {
		t.Skip("E2E_ARGOCD_STOCK is not set; run `make test-switch`")
	}
	objects, dir := scripted(t), t.TempDir()
	text, _ := packFor(t, objects)
	cm, file := filepath.Join(dir, "cm.yaml"), filepath.Join(dir, "resource.yaml")
	require.NoError(t, os.WriteFile(cm, []byte(text), 0o600))
	ran := 0
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		obj := objects[name]
		want := shown(ours.Judge(obj), obj)
		if want == shown(lua.ResourceHealthOverrides{}, obj) {
			continue
		}
		encoded, err := yaml.Marshal(obj.Object)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(file, encoded, 0o600))
		stock := exec.CommandContext(t.Context(), binary, "admin", "settings", "resource-overrides", "health", file, "--argocd-cm-path", cm)
		stock.Env = []string{"HOME=" + dir, "ARGOCD_BINARY_NAME=argocd"}
		printed, err := stock.Output()
		require.NoError(t, err, name)
		if status, _, _ := strings.Cut(string(printed), "\n"); want == "" {
			assert.Contains(t, status, "Health script is not configured", name)
		} else {
			assert.Equal(t, "STATUS: "+string(want), status, name)
		}
		ran++
	}
	t.Logf("The pack changes %d of %d verdicts", ran, len(objects))
	assert.NotZero(t, ran)
}
