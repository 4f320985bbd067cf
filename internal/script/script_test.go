package script

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

func load(t *testing.T, text string) *Script {
	t.Helper()
	s, err := Load(text)
	require.NoError(t, err, text)
	return s
}

func describe(mistakes []Mistake) (text string) {
	for _, m := range mistakes {
		text += fmt.Sprintf("%s:%d", m.Rule, m.Line)
	}
	return text
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	const (
		loop    = "for _, c in ipairs(obj.status.conditions) do "
		healthy = " return {status = 'Healthy'}"
	)
	for text, want := range map[string]string{
		"return {status = 'healthy'}":                                                        "unknown-status:1",
		"return {status = Healthy}":                                                          "unknown-status:1",
		"return {['Status'] = obj.a and 'Healthy' or\n'Failed'}":                             "unknown-status:2",
		"hs = {}\nif obj.status.phase == 'Ready' then hs.status = 'Ready' end return hs":     "unknown-status:2",
		"local s = 'Healthy'\nif obj.a then s = 'Broken' end return {status = s}":            "unknown-status:2",
		"local function is(s) return {status = s} end\nreturn is('OK')":                      "unknown-status:2",
		"local of = {Up = 'Healthy',\nDown = 'Dead'} return {status = of[obj.a]}":            "unknown-status:2",
		"hs = {status = 'Init'} if obj.a then hs.status = 'Healthy' end return hs":           "unknown-status:1",
		"hs = {} local function set(h) h.status = 'Bad' end set(hs) return hs":               "unknown-status:1",
		"hs = {status = 'Init'} hs.status = 'Healthy' return hs":                             "",
		"hs = {status = 'Init'} do hs.status = 'Healthy' end return hs":                      "",
		"hs = {status = 'Init'} for _ in pairs(obj) do hs.status = 'Healthy' end return hs":  "unknown-status:1",
		"hs = {status = ''} if obj.a then hs.status = 'Healthy' end return hs":               "",
		"hs = {status = 'New'} if hs.status == 'New' then f(hs) end return hs":               "",
		"local c = {type = 'Ready', status = 'True', reason = 'x'}" + healthy:                "",
		"local p = obj.p or 'New' if p == 'Healthy' then return {status = p} end return nil": "",
		"local function f() local s = 'True' end local s = 'Healthy' return {status = s}":    "",

		loop + "if c.status ~= false then return nil end end" + healthy:                         "boolean-condition:1",
		loop + "if True == c.status then return nil end end" + healthy:                          "boolean-condition:1",
		"x = obj.status.conditions[1].status == true" + healthy:                                 "boolean-condition:1",
		"function get() " + loop + "return c end end\nx = get().status == true" + healthy:       "boolean-condition:2",
		loop + "if c.status == 'True' or c.status == true then return nil end end" + healthy:    "",
		"x = obj.status.ready == true or obj.status.sync.status == true" + healthy:              "",
		loop + "end for _, c in ipairs(obj.status.nodes) do x = c.status == true end" + healthy: "",

		loop + "if c.type == 'A' and c.status then return nil end end" + healthy:             "boolean-condition:1",
		loop + "if c.status and c.status == 'True' then return nil end end" + healthy:        "",
		loop + "local s = c.status x = s == true end" + healthy:                              "boolean-condition:1",
		"by = {} " + loop + "by[c.type] = c.status == 'True' end x = by.A == true" + healthy: "",

		"hs = {status = 'Healthy'} if obj.a then\nhs.state = 'Degraded' end return hs": "result-field:2",
		"hs = {} if obj.a then hs.message = 'a' else\nhs.msg = 'b' end return hs":      "result-field:2",
		"hs = {} if obj.a then hs.reason = 'a' end hs.message = hs.reason return hs":   "",
		"if obj.a then\nreturn 'Healthy' end return nil":                               "result-field:2",
		"local hs = '' hs = {status = 'Healthy'} return hs":                            "",

		"return {staus = 'Healthy'}":                               "result-field:1",
		"hs = {status = 'Healthy'}\nhs.reason = 'x' return hs":     "result-field:2",
		"return {status = 'Healthy', deletionMesage = 'x'}":        "result-field:1",
		"return {status = 'Healthy', Message = 'x', reason = 'x'}": "",
		"return {status = 'Healthy', message = {'a'}, count = 1}":  "",
		"local other = {mesage = 1}" + healthy:                     "",

		"hs = {status = 'Healthy'}":                                           "no-return:1",
		"if obj.a then" + healthy + " elseif obj.b then" + healthy + " end":   "no-return:1",
		"function f() if obj.a then" + healthy + " end\nend return f()":       "no-return:1",
		"if obj.a then" + healthy + " else error('x') end":                    "",
		"function f() if obj.a then" + healthy + " end end return f() or nil": "",
		"::again:: if obj.a then" + healthy + " end goto again":               "",
		"while true do" + healthy + " end":                                    "",
		"while true do if obj.a then break end end":                           "no-return:1",
		"x = obj.a or error('x')":                                             "no-return:1",
		"-- no health":                                                        "",
		"return":                                                              "",
		"return healthOf(obj.spec.ref)":                                       "no-rollback:1",
		"return {status = 'Healthy', waitingFor = 'x'}":                       "",
		"return {status = 'Healthy', waiting_for = 'x'}":                      "result-field:1",
		"return nextHealth()":                                                 "no-rollback:1",
		"local function f(n) return f(n) end a = b b = a return f(a)":         "",
	} {
		assert.Equal(t, want, describe(load(t, text).Mistakes(false)), text)
	}
}

func TestMistakesOnStock(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"m = {}\nreturn {status = 'Degraded', message = m}":                    "result-field:2",
		"m = {} m = table.concat(m) return {status = 'Degraded', message = m}": "",
		"\nreturn nextHealth()":                                                               "not-on-stock:2",
		"return nextHealth and nextHealth()":                                                  "",
		"local h = nextHealth() if nextHealth then return h end return nil":                   "not-on-stock:1",
		"function f() return nextHealth() end return f()":                                     "not-on-stock:1",
		"function f() return nextHealth() end return nextHealth and f()":                      "",
		"if not nextHealth then return nil end return nextHealth()":                           "",
		"if obj.a and type(nextHealth) == 'function' then return nextHealth() end return nil": "",
		"local n = nextHealth or function() end return n()":                                   "",
		"if _G.nextHealth then return nextHealth() end return nil":                            "",
		"local ok, h = pcall(nextHealth) return ok and h or nil":                              "",
		"return healthOf ~= nil and healthOf(obj.spec.ref) or nil":                            "",
		"if nextHealth then\nreturn healthOf(obj.spec.ref) end return nil":                    "not-on-stock:2",
		"function nextHealth() return nil end return nextHealth()":                            "",
	} {
		assert.Equal(t, want, describe(load(t, text).Mistakes(true)), text)
	}
}

func TestLibraries(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]LibraryUse{
		"x = 1\nif x == 2 then return string.len('a') + math.pi end": {{"string", 2}, {"math", 2}},
		"local function f(s)\n return s:upper()\nend":                {{"string", 2}},
		"local m = require('math')":                                  {{"math", 1}},
		"return os.time()":                                           {{"os", 1}},
		"local string = string":                                      {{"string", 1}},
		"local os = require('os') return os.time()":                  nil,
		"io.write('a')":                                              nil,
		"os = require 'os' return os.time()":                         nil,
		"-- string.len\nreturn 'math.pi' .. obj.string.len":          nil,
		"local string = {} return string.len, table.concat({})":      nil,
		"local t = {match = function() end} t:match()":               nil,
		"local t = {} function t:find() end t:find()":                nil,
		"if string then return string.len('a') end":                  nil,
		"if not math then return nil end return math.pi":             nil,
		"return string and string.len('a')":                          nil,
		"ok, os = pcall(require, 'os') return os.time()":             nil,
		"for _, string in ipairs(obj.a) do x = string end":           nil,
		"do local math = {} end\nreturn math.pi":                     {{"math", 2}},
		"function string.trim() end":                                 {{"string", 1}},
	} {
		assert.Equal(t, want, load(t, text).Libraries(), text)
	}
}

func TestStocksScriptsHaveNoMistakes(t *testing.T) {
	t.Parallel()
	paths, err := fs.Glob(resource_customizations.Embedded, "*/*/health.lua")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := fs.ReadFile(resource_customizations.Embedded, path)
		require.NoError(t, err)
		assert.Empty(t, load(t, string(text)).Mistakes(true), path)
		assert.NotZero(t, NewCoverage(string(text)).Lines, path)
	}
}

func TestCoverage(t *testing.T) {
	t.Parallel()
	coverage := NewCoverage(`local function unused()
  return 1
end
pairs = [[
return in a string]]
if obj.kind == "A" and
  obj.spec then x = 1
  return {status = "Healthy"}
elseif obj.kind == "B" then
  error("stop")
else x = 2
  return nil
end -- no line end`)
	assert.Equal(t, []int{1, 2, 4, 6, 8, 10, 12}, coverage.Missed())
	for kind, missed := range [][]int{{2, 10, 12}, {2, 12}, {2}} {
		obj := keys.NewResource(keys.ParseName("a.io/" + "ABC"[kind:kind+1]))
		result := judge.Patched.ForScript("f", coverage.Tracer, false).Once(obj)
		require.NoError(t, result.Err)
		coverage.Record(result.Status.Message)
		assert.Equal(t, missed, coverage.Missed())
	}
	assert.Nil(t, NewCoverage("if"))
}
