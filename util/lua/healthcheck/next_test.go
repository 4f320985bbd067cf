package healthcheck

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const passOn = "return nextHealth()"

func TestNextHealth(t *testing.T) {
	const (
		readyStatus = `status: {conditions: [{type: Ready, status: "True", message: fine}]}`
		wrapping    = `local h = nextHealth(); h.message = type(string) .. "(" .. h.message .. ")"; return h`
	)
	for name, tt := range map[string]struct {
		kind, fields string
		overrides    overrides
		want         string
	}{
		"none is left":      {"a.io/B", "", overrides{"*": {HealthLua: `return {status = "Healthy", message = type(nextHealth())}`}}, "Healthy: nil"},
		"a built-in script": {"cert-manager.io/Certificate", readyStatus, overrides{"*": {HealthLua: passOn}}, "Healthy: fine"},
		"with its guard": {
			"cert-manager.io/Certificate", `status: {conditions: [{type: Ready, status: "True", observedGeneration: 2}]}`,
			overrides{"*": {HealthLua: passOn}},
			"Progressing: Waiting for the controller to observe generation 3 (it has seen 2)",
		},
		"a Go check": {"/PersistentVolumeClaim", "status: {phase: Lost}", overrides{"*": {HealthLua: wrapping}}, "Degraded: nil()"},
		"the Go check behind a script that returns nil": {
			"/PersistentVolumeClaim", "status: {phase: Lost}",
			overrides{"P*": {HealthLua: wrapping}, "*": {HealthLua: "return nil"}},
			"Degraded: nil()",
		},
		"the generic check": {"a.io/B", readyStatus, overrides{"*": {HealthLua: passOn}, healthmatch.GenericKey: {HealthLua: `[match: "*"]`}}, "Healthy: Ready is True: fine"},
		"the generic check is off": {
			"a.io/B", readyStatus,
			overrides{"*": {HealthLua: passOn}, healthmatch.GenericKey: {HealthLua: `[{match: "*", enabled: false}]`}},
			"no health",
		},
		"keys in rank, each with its own libraries": {
			"a.io/B", "",
			overrides{"a.io/B": {HealthLua: wrapping}, "*/B": {}, "a.io/*": {HealthLua: wrapping, UseOpenLibs: true}, "*": saying("type(string)")},
			"Healthy: nil(table(nil))",
		},
		"edits are not passed on": {
			"a.io/B", "",
			overrides{"a.io/B": {HealthLua: `obj.kind, leak = "X", "leak"; nextHealth().message = "edited"; ` + passOn}, "*": saying("obj.kind .. type(leak)")},
			"Healthy: Bnil",
		},
		"a deletion message": {
			"a.io/B", "",
			overrides{"a.io/B": saying("nextHealth().deletionMessage"), "*": {HealthLua: `return {status = "Healthy", deletionMessage = "going"}`}},
			"Healthy: going",
		},
		"a failure names both": {
			"a.io/B", "",
			overrides{"a.io/B": {HealthLua: passOn}, "*": {HealthLua: "\nerror('boom')"}},
			`error: override "a.io/B": <string>:1: nextHealth(): wildcard override "*": <string>:2: boom`,
		},
		"another script does not see it": {"a.io/B", "", overrides{"a.io/B": {HealthLua: passOn}, "*": saying(`type(_G["next" .. "Health"])`)}, "Healthy: nil"},
	} {
		group, kind, _ := strings.Cut(tt.kind, "/")
		assert.Equal(t, tt.want, summary(For(tt.overrides).Judge(atGeneration3(t, group, kind, tt.fields))), name)
	}
}

func TestNextHealthSharesTheLimits(t *testing.T) {
	if testing.Short() {
		t.Skip("several scripts run to the limit on steps")
	}
	const (
		mostSteps  = "local n = 0; for i = 1, 8e6 do n = n + i * 2 end "
		mostMemory = "held = string.rep('x', 10 * 2^20) "
		healthy    = `return {status = "Healthy"}`
	)
	judge := func(caller, next string) string {
		return summary(For(overrides{"a/B": {HealthLua: caller, UseOpenLibs: true}, "*": {HealthLua: next, UseOpenLibs: true}}).Judge(object("a", "B")))
	}
	for work, limit := range map[string]string{mostSteps: "steps", mostMemory: "memory"} {
		assert.Equal(t, "Healthy: ", judge(work+passOn, healthy))
		assert.Equal(t, "Healthy: ", judge("for i = 1, 9 do nextHealth() end "+passOn, work+healthy))
		assert.Contains(t, judge(work+passOn, work+healthy), limit)
	}
	assert.Contains(t, judge("nextHealth() "+mostSteps+healthy, mostSteps+healthy), "steps")
	assert.Contains(t, judge("pcall(nextHealth) "+healthy, "while true do end"), "steps")
	assert.Equal(t, "Healthy: ", judge(mostMemory+"held = nil "+passOn, mostMemory+healthy))

	endless := overrides{}
	for i := range 200 {
		endless[strings.Repeat("*", i+1)] = appv1.ResourceOverride{HealthLua: passOn}
	}
	assert.ErrorContains(t, For(endless).Judge(object("a", "B")).Err, "nextHealth()")
}
