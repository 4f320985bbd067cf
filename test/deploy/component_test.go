package deploy

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"
)

// render builds a kustomization of the manifests, with our component if switched, and with more fields.
func (p Project) render(t *testing.T, manifests string, switched bool, fields string) (resmap.ResMap, error) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	if switched {
		// Kustomize refuses an absolute path to a directory.
		component, err := filepath.Rel(dir, filepath.Join(p.Root, "deploy/kustomize/component"))
		require.NoError(t, err)
		fields += fmt.Sprintf("\ncomponents: [%q]", component)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "manifests.yaml"), []byte(manifests), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte("resources: [manifests.yaml]\n"+fields), 0o600))
	return p.Render(dir)
}

func (p Project) upstream(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(p.UpstreamDir, "manifests", file))
	require.NoError(t, err)
	return string(content)
}

// changedWorkloads returns those that differ, before and after. A Deployment is read as a StatefulSet.
func changedWorkloads(t *testing.T, stock, switched resmap.ResMap) (pairs [][2]appsv1.StatefulSet) {
	t.Helper()
	require.Equal(t, stock.AllIds(), switched.AllIds())
	for i, before := range stock.Resources() {
		if after := switched.GetByIndex(i); before.MustYaml() != after.MustYaml() {
			var pair [2]appsv1.StatefulSet
			require.NoError(t, yaml.Unmarshal([]byte(before.MustYaml()), &pair[0]))
			require.NoError(t, yaml.Unmarshal([]byte(after.MustYaml()), &pair[1]))
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// requireSwitched wants the controller's image changed, the version check added, and nothing else.
func requireSwitched(t *testing.T, workload [2]appsv1.StatefulSet, image string) {
	t.Helper()
	want, got := workload[0], workload[1]
	wantPod, gotPod := &want.Spec.Template.Spec, &got.Spec.Template.Spec
	at := slices.IndexFunc(wantPod.Containers, func(c corev1.Container) bool { return strings.HasSuffix(c.Name, "application-controller") })
	controller := wantPod.Containers[at]
	check := gotPod.InitContainers[len(wantPod.InitContainers):]
	require.Len(t, check, 2)
	require.Equal(t, []string{controller.Image, image}, []string{check[0].Image, check[1].Image})
	require.True(t, slices.ContainsFunc(gotPod.Volumes, func(v corev1.Volume) bool { return v.Name == check[0].VolumeMounts[0].Name && v.EmptyDir != nil }))

	controller.Image = image
	wantPod.Containers = slices.Insert(slices.Delete(wantPod.Containers, at, at+1), 0, controller)
	wantPod.InitContainers = append(wantPod.InitContainers, check...)
	metav1.SetMetaDataAnnotation(&want.ObjectMeta, "argocd-health", "switched")
	require.Equal(t, want, got)
}

// requireRollbackReaches wants the command in docs/install.md to select the switched workloads, and no others.
func (p Project) requireRollbackReaches(t *testing.T, all resmap.ResMap, switched [][2]appsv1.StatefulSet) {
	t.Helper()
	command := regexp.MustCompile(`set image (\S+) -l (\S+)`).FindStringSubmatch(p.read(t, "docs/install.md"))
	require.NotNil(t, command)
	selected, err := all.Select(types.Selector{LabelSelector: command[2]})
	require.NoError(t, err)
	var want, got []string
	for _, workload := range switched {
		want = append(want, workload[1].Kind+"/"+workload[1].Name)
	}
	for _, object := range selected {
		if slices.Contains(strings.Split(command[1], ","), strings.ToLower(object.GetKind())) {
			got = append(got, object.GetKind()+"/"+object.GetName())
		}
	}
	require.Equal(t, want, got)
}

func TestOverlaySwitchesOnlyTheController(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	stock, err := p.render(t, p.upstream(t, "install.yaml"), false, "namespace: argocd")
	require.NoError(t, err)
	switched, err := p.Render(filepath.Join(p.Root, "deploy/kustomize"))
	require.NoError(t, err)

	changed := changedWorkloads(t, stock, switched)
	require.Len(t, changed, 1)
	requireSwitched(t, changed[0], "registry.example.com/argocd-health:"+p.Version)
}

func TestComponentFitsEveryKindOfInstallation(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	chart := p.read(t, "test/deploy/testdata/chart.yaml")
	overlay, err := p.Render(filepath.Join(p.UpstreamDir, "manifests/ha/base/controller-deployment"))
	require.NoError(t, err)
	dynamic, err := overlay.AsYaml()
	require.NoError(t, err)
	deployment := p.upstream(t, "base/application-controller-deployment/argocd-application-controller-deployment.yaml")
	statefulSet := p.upstream(t, "base/application-controller/argocd-application-controller-statefulset.yaml")
	withSidecar := strings.NewReplacer("      containers:\n      -", "      containers:\n      - {name: sidecar, image: sidecar}\n      -")
	for name, tt := range map[string]struct {
		manifests   string
		controllers int
	}{
		"HA":                      {p.upstream(t, "ha/namespace-install.yaml"), 1},
		"with the hydrator":       {p.upstream(t, "namespace-install-with-hydrator.yaml"), 1},
		"core":                    {p.upstream(t, "core-install.yaml"), 1},
		"dynamic distribution":    {string(dynamic), 1},
		"both kinds of workload":  {deployment + "\n---\n" + statefulSet, 2},
		"after a sidecar":         {withSidecar.Replace(statefulSet), 1},
		"in a chart of your own":  {strings.Replace(statefulSet, "  labels:\n", "  labels:\n    helm.sh/chart: ours\n", 1), 1},
		"the chart":               {chart, 1},
		"the chart, name cut off": {strings.Replace(chart, "argocd-application-controller", "argocd-applic", 1), 1},
		"the chart, named argocd": {strings.Replace(chart, "gitops-argocd", "argocd", 1), 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The user's own upgrade must reach the first init container.
			const fields = "namePrefix: our-\nimages: [{name: quay.io/argoproj/argocd, newTag: v9.9.9}, {name: argocd-health, newName: mine, newTag: tagged}]"
			stock, err := p.render(t, tt.manifests, false, fields)
			require.NoError(t, err)
			switched, err := p.render(t, tt.manifests, true, fields)
			require.NoError(t, err)

			changed := changedWorkloads(t, stock, switched)
			require.Len(t, changed, tt.controllers)
			for _, workload := range changed {
				requireSwitched(t, workload, "mine:tagged")
			}
			p.requireRollbackReaches(t, switched, changed)
		})
	}
}

func TestComponentInBaseAndOverlaySwitchesOnce(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	overlay := filepath.Join(p.Root, "deploy/kustomize")
	once, err := p.Render(overlay)
	require.NoError(t, err)
	twice, err := p.render(t, "", true, "bases: ["+strconv.Quote(strings.Repeat("../", 20)+overlay)+"]")
	require.NoError(t, err)
	assert.Empty(t, changedWorkloads(t, once, twice))
}

func TestComponentFailsWhereItCannotSwitch(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	chart := p.read(t, "test/deploy/testdata/chart.yaml")
	for want, manifests := range map[string]string{
		"a-controller-for-argocd-health-to-switch does not match": strings.Replace(chart, "component: application-controller", "component: engine", 1),
		"nonexistent key: image":                                  strings.Replace(chart, "- name: application-controller", "- name: engine", 1),
	} {
		_, err := p.render(t, manifests, true, "")
		require.ErrorContains(t, err, want)
	}
}

func TestVersionCheck(t *testing.T) {
	t.Parallel()
	var patch appsv1.StatefulSet
	require.NoError(t, yaml.UnmarshalStrict([]byte(findProject(t).read(t, "deploy/kustomize/component/version-check.yaml")), &patch))
	for theirs, refusal := range map[string]string{
		"v1.2.3+abcdef0": "", "v1.2.3": "",
		"v1.2.30+abcdef0": "Argo CD is at v1.2.30, but this argocd-health image is for v1.2.3.",
		"v1.2.3-rc1":      "Argo CD is at v1.2.3-rc1, but",
	} {
		dir := t.TempDir()
		run := func(container corev1.Container, version string) ([]byte, error) {
			script := "argocd() { echo argocd: " + version + "; }\n" + strings.ReplaceAll(container.Command[2], container.VolumeMounts[0].MountPath+"/", "./")
			cmd := exec.CommandContext(t.Context(), container.Command[0], container.Command[1], script)
			cmd.Dir = dir
			return cmd.CombinedOutput()
		}
		containers := patch.Spec.Template.Spec.InitContainers
		_, err := run(containers[0], theirs)
		require.NoError(t, err)
		out, err := run(containers[1], "v1.2.3+1234567")
		assert.Equal(t, refusal == "", err == nil, theirs)
		assert.Contains(t, string(out), refusal)
	}
}
