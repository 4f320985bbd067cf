package lint

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
)

var shorthand = strings.NewReplacer(
	"HEALTHY", `return {status = "Healthy"}`, "DEGRADED", `return {status = "Degraded"}`, "WAIT", `return {status = "Progressing"}`,
	"EACH", "for _, c in ipairs((obj.status or {}).conditions or {}) do",
	"READY", `c.type == "Ready" and c.status == "True"`, "FAILED", `c.type == "Synced" and c.status == "False"`,
)

// assertFinds takes, for each script, a part of the one finding that it has on either target, or "" for none.
func assertFinds(t *testing.T, rule settings.Rule, scripts map[string]string) {
	t.Helper()
	for text, want := range scripts {
		for _, target := range []judge.Target{judge.Patched, judge.Stock} {
			found := Script(input.File{Name: "health.lua", Text: shorthand.Replace(text)}, true, target)
			if want == "" {
				assert.Empty(t, found, text)
			} else if assert.Len(t, found, 1, text) {
				assert.Equal(t, rule, found[0].Rule, text)
				assert.Contains(t, found[0].Problem, want, text)
			}
		}
	}
}

func TestOrderOfConditions(t *testing.T) {
	t.Parallel()
	assertFinds(t, settings.ConditionOrder, map[string]string{
		`EACH if READY then HEALTHY end if FAILED then DEGRADED end end WAIT`:                                                          "Ready=True then Synced=False is Healthy, and the other order is Degraded",
		`s = "Progressing" EACH if READY then s = "Healthy" elseif FAILED then s = "Degraded" end end return {status = s}`:             "Synced=False then Ready=True is Healthy",
		`EACH if READY then HEALTHY else WAIT end end WAIT`:                                                                            "the other order is Progressing",
		`EACH if c.status == "True" then HEALTHY else DEGRADED end end WAIT`:                                                           "Ready=True then Synced=False",
		`EACH if READY then HEALTHY elseif c.type == "Synced" and c.reason == "Denied" then DEGRADED end end WAIT`:                     "Synced=True (Denied)",
		`local bad = {Stalled = true} EACH if READY then HEALTHY elseif bad[c.type] then DEGRADED end end WAIT`:                        "Stalled=True",
		`local function is(c, t) return c.type == t end EACH if is(c, "Up") then HEALTHY elseif is(c, "Stuck") then WAIT end end WAIT`: "Up=True then Stuck=True",
		`EACH local t = string.lower(c.type) if t == "up" then HEALTHY elseif t == "stuck" then WAIT end end WAIT`:                     "up=True then stuck=True",
		`EACH if READY then HEALTHY elseif string.find(c.type, "Error") then DEGRADED end end WAIT`:                                    "Ready=True then Error=True",
		`EACH if READY then HEALTHY elseif c.type:match("Failed$") then DEGRADED end end WAIT`:                                         "Ready=True then Failed=True",
		`local c = ((obj.status or {}).conditions or {})[1] or {} if READY then HEALTHY end WAIT`:                                      "the other order is Progressing",

		`EACH if FAILED then DEGRADED end end EACH if READY then HEALTHY end end WAIT`:                                                         "",
		`local by = {} EACH by[c.type] = c.status end if by.Synced == "False" then DEGRADED elseif by.Ready == "True" then HEALTHY end WAIT`:   "",
		`EACH if READY then HEALTHY elseif c.type == "Ready" then DEGRADED end end WAIT`:                                                       "",
		`EACH if READY then HEALTHY elseif c.type == "NotReady" and c.status == "True" then DEGRADED end end WAIT`:                             "",
		`EACH if c.status == "True" then if c.type == "Complete" then HEALTHY elseif c.type == "Failed" then DEGRADED end end end WAIT`:        "",
		`EACH if c.status == "True" then if c.type == "Successful" then HEALTHY elseif c.type == "Failure" then DEGRADED end end end WAIT`:     "",
		`EACH if c.status == "True" then if c.type == "Approved" then HEALTHY elseif c.type == "Denied" then DEGRADED end end end WAIT`:        "",
		`local all = (obj.status or {}).conditions or {} local c = all[#all] or {} if READY then HEALTHY elseif FAILED then DEGRADED end WAIT`: "",
		`EACH if READY then HEALTHY elseif c.type == "ReconciliationPaused" then WAIT end end WAIT`:                                            "",
		`EACH if FAILED then DEGRADED elseif c.type == "Issuing" then WAIT end end WAIT`:                                                       "",
		`local c = {lastTransitionTime = ""} for _, o in ipairs((obj.status or {}).conditions or {}) do
			if o.lastTransitionTime > c.lastTransitionTime then c = o end end if READY then HEALTHY elseif FAILED then DEGRADED end WAIT`: "",
	})
}

func TestHealthyWhenNew(t *testing.T) {
	t.Parallel()
	const found = "no status, as a new one is, is Healthy"
	assertFinds(t, settings.HealthyWhenNew, map[string]string{
		`if obj.status and obj.status.phase ~= "Running" then WAIT end HEALTHY`:            found,
		`EACH if FAILED then DEGRADED end end HEALTHY`:                                     found,
		`return {status = obj.status and obj.status.health or "Healthy"}`:                  found,
		`local zone = obj.spec.location.zone EACH if FAILED then DEGRADED end end HEALTHY`: found,
		`if obj.spec.paused then WAIT end EACH if FAILED then DEGRADED end end HEALTHY`:    found,

		`HEALTHY`: "",
		`if obj.spec.paused then WAIT end HEALTHY`:                                            "",
		`return {status = "Healthy", message = (obj.status or {}).phase}`:                     "",
		`if ((obj.status or {}).ready or 0) < (obj.spec.replicas or 0) then WAIT end HEALTHY`: "",
		`if not obj.status and obj.kind == "Example" then HEALTHY end WAIT`:                   "",
	})
}

func TestAbsentConditions(t *testing.T) {
	t.Parallel()
	assertFinds(t, settings.NoConditions, map[string]string{
		"if obj.status then\nfor _ in ipairs(obj.status.conditions) do end end WAIT":                              "line 2: bad argument #1 to ipairs",
		"if obj.status and obj.status.conditions[1] then HEALTHY end WAIT":                                        "line 1: attempt to index",
		"local zone = obj.spec.location.zone\nif obj.status and #obj.status.conditions > 0 then HEALTHY end WAIT": "line 2",

		"if obj.status and obj.status.conditions then for _ in ipairs(obj.status.conditions) do end end WAIT": "",
		"if obj.status and obj.status.sync.done then HEALTHY end WAIT":                                        "",
	})
}

func TestOnlyACopyOfACorrectedScriptIsAWarning(t *testing.T) {
	t.Parallel()
	gk := schema.GroupKind{Group: "operators.coreos.com", Kind: "Subscription"}
	original := stock.Builtin(gk)
	corrected := judge.Patched.New(settings.Of(nil)).Explain(withConditions(gk)).Winner.Script
	require.NotEqual(t, original, corrected)
	for name, tt := range map[string]struct {
		script string
		isCopy bool
	}{
		"a copy":             {original, true},
		"in another layout":  {"-- From upstream.\n" + strings.ReplaceAll(original, "\n", " -- x\n\n\t"), true},
		"with a line added":  {"local unused = 1\n" + original, true},
		"a copy of ours":     {"-- Ours.\n" + corrected, false},
		"written on purpose": {`return {status = obj.status and "Healthy" or "Progressing"}`, false},
	} {
		parsed, err := (&settings.ConfigMap{Data: map[string]string{settings.SplitKey("operators.coreos.com/Subscription"): tt.script}}).Parse(t.Context())
		require.NoError(t, err)
		var notes []bool
		for _, f := range Run(parsed, judge.Patched) {
			if f.Rule == settings.HidesBuiltin {
				notes = append(notes, f.IsNote)
			}
		}
		assert.Equal(t, []bool{!tt.isCopy}, notes, name)
	}
}

func TestAKeyInAScriptIsNamed(t *testing.T) {
	t.Parallel()
	found := Script(input.File{Text: "return nil\n" + settings.SplitKey("a.io/B") + ": |\n  return nil"}, false, judge.Patched)
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Remedy, `a.io_B" is indented into the script`)
}
