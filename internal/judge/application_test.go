package judge

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"

	"argocd-health/internal/keys"
	"argocd-health/internal/live"
	"argocd-health/internal/settings"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// byKind gives each kind of a.io its own name as its status. On stock, a Degraded or Suspended one may be Healthy too.
var byKind = settings.Of(settings.Overrides{
	"a.io/*":         {HealthLua: "if obj.kind == 'Error' then error('x') end return {status = obj.kind}"},
	"*/{Degr,Susp}*": {HealthLua: "return {status = 'Healthy'}"},
	"a.io/Blank":     {HealthLua: "return {status = 'Degraded', message = {'x'}}"},
	"a.io/Degrade?":  {HealthLua: "return {status = obj.kind}"},
	"a.io/Suspende?": {HealthLua: "return {status = obj.kind}"},
})

// application is made from words of the form KIND:WAVE, or KIND:WAVE:ROLE.
func application(words string) *live.Application {
	app := &live.Application{}
	for word := range strings.FieldsSeq(words) {
		parts := strings.Split(word+":", ":")
		r := live.Resource{Live: keys.NewResource(keys.ParseName("a.io/" + parts[0]))}
		r.SyncWave, _ = strconv.ParseInt(parts[1], 10, 64)
		annotations := map[string]string{"argocd.argoproj.io/sync-wave": parts[1]}
		switch role := parts[2]; role {
		case "missing":
			r.Live = nil
		case "unread":
			r.Live, r.NotRead = nil, "forbidden"
		case "pruned":
			r.RequiresPruning = true
		case "ignored":
			annotations["argocd.argoproj.io/ignore-healthcheck"] = "true"
		case "gone":
			app.Status.OperationState = &appv1.OperationState{SyncResult: &appv1.SyncOperationResult{Resources: appv1.ResourceResults{{HookType: "PostSync"}}}}
			continue
		case "PreSync", "Sync", "PostSync":
			r.Hook, annotations["argocd.argoproj.io/hook"] = true, role
		}
		if r.Live != nil {
			r.Live.SetAnnotations(annotations)
		}
		app.Resources = append(app.Resources, r)
	}
	return app
}

func TestDiffOfAnApplication(t *testing.T) {
	t.Parallel()
	for words, want := range map[string]string{
		"":                                    "[Healthy] Healthy",
		"Degraded:0":                          "[Degraded Healthy] Degraded",
		"Degraded:0 Progressing:0":            "[Degraded Progressing] Degraded",
		"Suspended:0 Progressing:0":           "[Progressing] Progressing",
		"Healthy:0:missing":                   "[Missing] Missing",
		"Healthy:0 Healthy:0:missing":         "[Healthy] Healthy",
		"Healthy:0 Healthy:0:unread":          "[Unknown] Unknown",
		"Healthy:0 Degraded:0:PreSync":        "[Healthy] Healthy",
		"Healthy:0 Degraded:1":                "[Degraded Healthy] Degraded",
		"Degraded:-1 Healthy:0:missing":       "[Degraded Healthy] Degraded, -1 [fails passes] fails",
		"Suspended:0:ignored Healthy:1":       "[Healthy] Healthy, 0 [waits passes] waits",
		"Blank:0 Healthy:1":                   "[Healthy] Degraded, 0 [waits] fails",
		"Error:0 Degraded:0 Healthy:1":        "[Unknown] Unknown",
		"Degraded:0:pruned Healthy:1":         "[Degraded Healthy] Degraded",
		"Degraded:0 Healthy:1:pruned":         "[Degraded Healthy] Degraded, 0 [fails passes] fails",
		"Degraded:0 Healthy:0:PostSync":       "[Degraded Healthy] Degraded, 0 [fails passes] fails",
		"Degraded:0 Healthy:0:gone":           "[Degraded Healthy] Degraded, 0 [fails passes] fails",
		"Degraded:0 Healthy:1:Sync":           "[Degraded Healthy] Degraded, 0 [fails passes] fails",
		"Degraded:0 Healthy:0:Sync":           "[Degraded Healthy] Degraded",
		"Healthy:0 Degraded:1 Healthy:1:Sync": "[Degraded Healthy] Degraded, 1 [fails passes] fails",
	} {
		diff := Diff{Stock.New(byKind), Patched.New(byKind)}.Application(application(words))
		got := fmt.Sprint(diff.Before, " ", diff.After)
		for _, wave := range diff.Waves {
			got += fmt.Sprint(", ", wave.Wave, " ", wave.Before, " ", wave.After)
		}
		assert.Equal(t, want, got, words)
	}
}

func TestApplicationThatManagesItselfIsNotCounted(t *testing.T) {
	t.Parallel()
	app := application("Progressing:0")
	app.UID = "self"
	app.Resources[0].Live.SetUID(app.UID)
	assert.Equal(t, []health.HealthStatusCode{health.HealthStatusHealthy}, Patched.New(byKind).Application(app).Health)
}
