package healthcheck

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asking makes each Asker run script, in which show() words an answer of healthOf().
func asking(script string) overrides {
	return overrides{"*": asItSays["*"], "a.io/Asker": {HealthLua: `
		local function show(h) return {status = "Healthy", message = h and h.status .. ", " .. h.message .. ", " .. (h.since or "-") or "nil"} end
		` + script}}
}

func TestHealthOf(t *testing.T) {
	f := familyOf(
		member{kind: "a.io/Asker", name: "asker"},
		member{kind: "a.io/B", name: "sound", status: "Healthy"},
		member{kind: "a.io/B", name: "global", status: "Suspended"},
		member{kind: "/ConfigMap", name: "plain"},
		member{kind: "apps/StatefulSet", name: "stuck", status: "Progressing"},
		member{kind: "/Pod", name: "pod", owner: "stuck", status: "Degraded", unready: time.Hour},
	)
	f[2].SetNamespace("")
	for ref, want := range map[string]string{
		`{apiVersion = "a.io/v9", kind = "B", name = "sound"}`:               "Healthy, its words, -",
		`{apiGroup = "a.io", kind = "B", name = "sound", namespace = "ns"}`:  "Healthy, its words, -",
		`{group = "a.io", kind = "B", name = "sound", namespace = "other"}`:  "nil",
		`{group = "a.io", kind = "B", name = "global"}`:                      "Suspended, its words, -",
		`{group = "a.io", kind = "B", name = "global", namespace = "other"}`: "Suspended, its words, -",
		`{apiVersion = "v1", kind = "ConfigMap", name = "plain"}`:            "Healthy, , -",
		`{group = "apps", kind = "StatefulSet", name = "stuck"}`:             "Degraded, Pod ns/pod is Degraded: its words, 2026-03-02T11:00:00Z",
	} {
		checks := For(asking("return show(healthOf(" + ref + "))"))
		assert.Equal(t, "Healthy: "+want, summary(checks.Among(f).JudgeAt(f[0], noon)), ref)
		alone := checks.JudgeAt(f[0], noon)
		assert.Equal(t, "Healthy: nil", summary(alone), ref)
		assert.True(t, alone.Asked)
	}
	for call, want := range map[string]string{
		`healthOf("sound")`:                                          "takes a table with a kind and a name, not a string",
		`healthOf({kind = "B"})`:                                     "needs a kind and a name",
		`healthOf({kind = "B", name = 1})`:                           "name must be a string",
		`for i = 1, 1e5 do healthOf({kind = "B", name = ""..i}) end`: "took more than",
	} {
		assert.ErrorContains(t, For(asking(call)).Among(f).JudgeAt(f[0], noon).Err, want)
	}
}

func TestHealthOfInACycle(t *testing.T) {
	// Each Asker asks about the one that its status names, and tries to hide the error.
	checks := For(asking(`local _, h = pcall(healthOf, {group = "a.io", kind = "Asker", name = obj.status.says}); return show(h)`))
	asker := func(name, asks string) member { return member{kind: "a.io/Asker", name: name, status: asks} }

	f := familyOf(asker("outside", "a"), asker("a", "b"), asker("b", "a"), asker("self", "self"))
	for i, want := range []string{"a -> Asker ns/b -> Asker ns/a", "a -> Asker ns/b -> Asker ns/a", "b -> Asker ns/a -> Asker ns/b", "self -> Asker ns/self"} {
		require.ErrorContains(t, checks.Among(f).JudgeAt(f[i], noon).Err, "healthOf() goes round in a cycle: Asker ns/"+want)
	}

	var chain []member
	for i := range 1000 {
		chain = append(chain, asker(strconv.Itoa(i), strconv.Itoa(i+1)))
	}
	f = familyOf(chain...)
	result := checks.Among(f).JudgeAt(f[0], noon)
	require.NoError(t, result.Err)
	assert.Contains(t, result.Status.Message, "needs more than 16 MiB", "a chain shares one script's limits")
}

func TestChildMayAskAboutItsOwner(t *testing.T) {
	checks := For(asking(`return healthOf({group = "a.io", kind = "Top", name = "top"})`))
	f := familyOf(member{kind: "a.io/Top", name: "top", status: "Progressing"}, member{kind: "a.io/Asker", name: "a", owner: "top"}, member{kind: "a.io/Asker", name: "b", owner: "top"})
	for _, obj := range f {
		assert.Equal(t, "Progressing: its words", summary(checks.Among(f).JudgeAt(obj, noon)), obj.GetName())
	}
}

func TestWaitEndsWithTheGrace(t *testing.T) {
	obj := object("a.io", "Asker")
	checks := For(asking(`return {status = "Healthy", message = "fine", waitingFor = "the other", since = "2026-03-02T11:56:00Z"}`))
	result := checks.JudgeAt(obj, noon)
	assert.Equal(t, "Progressing: the other", summary(result))
	assert.Zero(t, result.Since, "a wait is no failure")
	assert.Equal(t, 6*time.Minute, result.Expires.Sub(noon))
	assert.Equal(t, "Healthy: fine", summary(checks.JudgeAt(obj, result.Expires)))
	assert.Equal(t, "Healthy: ", summary(For(asking(`return {status = "Healthy", since = "2026-03-02T11:56:00Z"}`)).JudgeAt(obj, noon)))
}

func TestSyncRenewsTheGraceOfANeighboursFailure(t *testing.T) {
	f := familyOf(member{kind: "a.io/Asker", name: "asker"}, member{kind: "a.io/B", name: "b", status: "Degraded"})
	checks := For(asking(`return healthOf({group = "a.io", kind = "B", name = "b"})`)).Among(f)
	assert.Equal(t, "Degraded: its words", summary(checks.JudgeAt(f[0], noon)))
	assert.Equal(t, "Progressing: its words", summary(checks.InSync(noon).JudgeAt(f[0], noon)))
}
