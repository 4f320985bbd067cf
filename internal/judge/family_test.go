package judge

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/live"
	"argocd-health/internal/neighbours"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// family takes Applications as NAME=STATUS:RESOURCE,RESOURCE. A resource is another's name, or else a kind of a.io, which
// is there unless it is Unread. Each is in a wave of its own. The status ComparisonError is that of a failed check on stock.
func family(t *testing.T, words string) (apps []*live.Application) {
	t.Helper()
	var manifests strings.Builder
	for word := range strings.FieldsSeq(words) {
		name, rest, _ := strings.Cut(word, "=")
		status, members, _ := strings.Cut(rest, ":")
		var resources, conditions string
		for wave, member := range strings.Split(members, ",") {
			group, kind := "argoproj.io", "Application"
			if member != strings.ToLower(member) {
				if group, kind = "a.io", member; kind != "Unread" {
					fmt.Fprintf(&manifests, "---\n{apiVersion: a.io/v1, kind: %s, metadata: {name: %[1]s}}\n", kind)
				}
			}
			resources += fmt.Sprintf("{group: %s, kind: %s, name: %s, syncWave: %d},", group, kind, member, wave)
		}
		if status == "ComparisonError" {
			status, conditions = "Unknown", fmt.Sprintf("{type: ComparisonError, message: %q}", stockFailure+"x")
		}
		fmt.Fprintf(&manifests, `---
{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: %s}, status: {reconciledAt: "2020-01-01T00:00:00Z",
  sync: {status: Synced}, health: {status: %s}, resources: [%s], conditions: [%s]}}
`, name, status, resources, conditions)
	}
	objs, err := kube.SplitYAML([]byte(manifests.String()))
	require.NoError(t, err)
	found := live.Among(objs)
	for _, obj := range objs {
		if found[obj] != nil {
			apps = append(apps, found[obj])
		}
	}
	return apps
}

// appOfApps has the example's check for Applications, and this one for a.io.
func appOfApps(t *testing.T, script string) *settings.Settings {
	t.Helper()
	text, err := os.ReadFile("../../examples/app-of-apps/argocd-cm.yaml")
	require.NoError(t, err)
	var example corev1.ConfigMap
	require.NoError(t, yaml.Unmarshal(text, &example))
	return settings.Of(settings.Overrides{
		"argoproj.io/Application": {HealthLua: example.Data["resource.customizations.health.argoproj.io_Application"]},
		"a.io/*":                  {HealthLua: script},
	})
}

const (
	allHealthy = "return {status = 'Healthy'}"
	asNamed    = "return {status = obj.kind}"
)

func TestDiffPredictsParents(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ name, before, after, family, want string }{
		{"a wave", allHealthy, asNamed, "a=Healthy:b,Healthy b=Healthy:Degraded", "Degraded Degraded"},
		{"any depth", allHealthy, asNamed, "a=Healthy:b b=Healthy:c c=Healthy:Degraded", "Degraded Degraded Degraded"},
		{"recovery", asNamed, allHealthy, "a=Degraded:b b=Degraded:Degraded", "Healthy Healthy"},
		{"a root that holds itself", asNamed, allHealthy, "a=Degraded:a,b b=Degraded:Degraded", "Healthy Healthy"},
		{"a cycle spreads a failure", allHealthy, asNamed, "a=Healthy:b,Degraded b=Healthy:c c=Healthy:a", "Degraded Degraded Degraded"},
		{"a cycle keeps one", asNamed, allHealthy, "a=Degraded:b,Degraded b=Degraded:a", "Degraded Degraded"},
		{"what is not read may be the cause", asNamed, allHealthy, "a=Degraded:b b=Degraded:Degraded,Unread", "Degraded Unknown"},
		{"what is read still counts", allHealthy, asNamed, "a=Healthy:b b=Healthy:Degraded,Unread", "Degraded Unknown"},
		{"a mended check", "error('x')", allHealthy, "a=Progressing:b b=ComparisonError:Healthy", "Healthy Healthy"},
	} {
		for _, target := range []Target{Patched, Stock} {
			diff, apps := Diff{target.New(appOfApps(t, tt.before)), target.New(appOfApps(t, tt.after))}, family(t, tt.family)
			var got []string
			for _, app := range apps {
				got = append(got, string(diff.Application(app).After))
			}
			assert.Equal(t, tt.want, strings.Join(got, " "), "%s, on %s", tt.name, target)
			if tt.name == "a wave" {
				waves := diff.Application(apps[0]).Waves
				require.Len(t, waves, 1)
				assert.Equal(t, "[passes] fails", fmt.Sprint(waves[0].Before, " ", waves[0].After))
			}
		}
	}
}

func TestCulprits(t *testing.T) {
	t.Parallel()
	for words, want := range map[string]string{
		"a=Healthy:b b=Healthy:Healthy":                                "",
		"a=Degraded:Progressing,b b=Degraded:Healthy,Degraded":         "b/Degraded Progressing",
		"a=Degraded:b,c b=Degraded:d c=Degraded:d d=Degraded:Degraded": "b/d/Degraded",
		"a=Degraded:b,Degraded b=Degraded:a":                           "Degraded",
		"a=Degraded:b b=Degraded:a":                                    "b/a",
		"a=Degraded:b b=Degraded:Suspended,Unread":                     "b/Suspended b",
	} {
		apps := family(t, words)
		var got []string
		for _, culprit := range Culprits(Tracer{Incomplete: func(*Judge, *live.Application) {}}.Trace(Patched.New(appOfApps(t, asNamed)), apps[0])) {
			var way string
			for _, r := range culprit.Via {
				way += r.Name + "/"
			}
			got = append(got, way+culprit.Name)
		}
		assert.Equal(t, want, strings.Join(got, " "), words)
	}
}

func TestOnlyARunIsReplacedByALaterOne(t *testing.T) {
	t.Parallel()
	const owned = `---
{apiVersion: %s/v1, kind: Job, metadata: {name: %s, creationTimestamp: "%d-01-01T00:00:00Z", ownerReferences: [{apiVersion: a.io/v1, kind: Progressing, name: owner}]}}
`
	for group, want := range map[string]string{"batch": "owner", "glue.aws.upbound.io": "Degraded"} {
		objs, err := kube.SplitYAML([]byte("apiVersion: a.io/v1\nkind: Progressing\nmetadata: {name: owner}\n" +
			fmt.Sprintf(owned, group, "Degraded", 2020) + fmt.Sprintf(owned, group, "Healthy", 2021)))
		require.NoError(t, err)
		overrides := settings.Overrides{"a.io/*": {HealthLua: asNamed}, "*/Job": {HealthLua: "return {status = obj.metadata.name}"}}
		app := &live.Application{Resources: []live.Resource{{Live: objs[0]}}}
		culprits := Culprits(Tracer{}.Trace(Patched.New(settings.Of(overrides)).Among(neighbours.In(objs)), app))
		require.Len(t, culprits, 1, group)
		assert.Equal(t, want, culprits[0].Name, group)
	}
}

func TestForbiddenKindIsUnknownOnlyIfItMayHaveHealth(t *testing.T) {
	t.Parallel()
	noGeneric := settings.Overrides{healthmatch.GenericKey: {HealthLua: `[{match: "*/*", enabled: false}]`}}
	for name, tt := range map[string]struct {
		group, kind string
		overrides   settings.Overrides
		edit        func(*live.Application, *live.Resource)
		want        string
	}{
		"no check":           {kind: "Secret", want: "Healthy Healthy"},
		"a Go check":         {kind: "Pod", want: "Unknown Unknown"},
		"an override":        {kind: "Secret", overrides: settings.Overrides{"Secret": {HealthLua: allHealthy}}, want: "Unknown Unknown"},
		"the generic check":  {group: "a.io", kind: "A", want: "Healthy Unknown"},
		"that turned off":    {group: "a.io", kind: "A", overrides: noGeneric, want: "Healthy Healthy"},
		"a composite":        {"a.io", "A", noGeneric, func(_ *live.Application, r *live.Resource) { r.OfCrossplane = true }, "Healthy Unknown"},
		"a hook":             {"", "Pod", nil, func(_ *live.Application, r *live.Resource) { r.Hook = true }, "Healthy Healthy"},
		"another error":      {"", "Secret", nil, func(_ *live.Application, r *live.Resource) { r.Withheld = false }, "Unknown Unknown"},
		"reported as absent": {"", "Secret", nil, func(a *live.Application, _ *live.Resource) { a.Status.Health.Status = health.HealthStatusMissing }, "Missing Missing"},
	} {
		app := &live.Application{Resources: []live.Resource{{Group: tt.group, Kind: tt.kind, NotRead: "forbidden", Withheld: true}}}
		if tt.edit != nil {
			tt.edit(app, &app.Resources[0])
		}
		diff := Diff{Stock.New(settings.Of(tt.overrides)), Patched.New(settings.Of(tt.overrides))}.Application(app)
		assert.Equal(t, tt.want, fmt.Sprint(diff.Before[0], " ", diff.After), name)
		assert.Empty(t, diff.Changes, name)
	}
}
