package export_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/export"
	"argocd-health/internal/export/pack"
	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/lint"
	"argocd-health/internal/patched"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// few keeps a test's pack small.
var few = []string{"upbound.io", "kro.run", "cert-manager.io"}

type entries = map[string]map[string]any

func parse(t *testing.T, text string) *settings.Settings {
	t.Helper()
	cm, err := settings.FromFiles(input.File{Name: "cm.yaml", Text: text})
	require.NoError(t, err)
	parsed, err := cm.Parse(t.Context())
	require.NoError(t, err)
	require.NoError(t, parsed.Err())
	return parsed
}

func packed(t *testing.T, text string, groups ...string) string {
	t.Helper()
	result, err := export.Pack(t.Context(), parse(t, text), nil, groups)
	require.NoError(t, err)
	return result.YAML
}

// meaning leaves out the order of the keys, which depends on earlier exports.
func meaning(t *testing.T, text string) []any {
	t.Helper()
	parsed := parse(t, text)
	return []any{parsed.Overrides, parsed.Data[pack.RecordKey]}
}

// configMap takes more settings as pairs of a name and a value.
func configMap(t *testing.T, overrides entries, more ...string) string {
	t.Helper()
	nested, err := yaml.Marshal(overrides)
	require.NoError(t, err)
	data := map[string]string{settings.Customizations: string(nested)}
	for pair := range slices.Chunk(more, 2) {
		data[pair[0]] = pair[1]
	}
	text, err := yaml.Marshal(map[string]any{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]string{"name": "argocd-cm"}, "data": data})
	require.NoError(t, err)
	return string(text)
}

// edited returns a ConfigMap after a change to its overrides, whose anchors are expanded.
func edited(t *testing.T, text string, change func(entries), more ...string) string {
	t.Helper()
	var overrides entries
	require.NoError(t, yaml.Unmarshal([]byte(parse(t, text).Data[settings.Customizations]), &overrides))
	change(overrides)
	return configMap(t, overrides, append(more, pack.RecordKey, parse(t, text).Data[pack.RecordKey])...)
}

func script(text string) map[string]any { return map[string]any{settings.FieldScript: text} }

func says(message string) map[string]any {
	return script(fmt.Sprintf("return {status = 'Healthy', message = %q}", message))
}

// verdict leaves out the text of an error, which differs between the runtimes.
func verdict(checks health.HealthOverride, obj *unstructured.Unstructured) string {
	switch status, err := health.GetResourceHealth(obj, checks); {
	case err != nil:
		return "an error"
	case status == nil:
		return "none"
	default:
		return string(status.Status) + ": " + status.Message
	}
}

func onStock(t *testing.T, text, kind string) string {
	t.Helper()
	return verdict(lua.ResourceHealthOverrides(parse(t, text).Overrides), keys.NewResource(keys.ParseName(kind)))
}

// assertSame compares our build without the pack to both builds with it.
func assertSame(t *testing.T, before, after settings.Overrides, kinds ...string) {
	t.Helper()
	ours, oursWithPack := patched.For(before), patched.For(after)
	for _, kind := range kinds {
		obj := keys.NewResource(keys.ParseName(kind))
		want := verdict(ours.Judge(obj), obj)
		assert.Equal(t, want, verdict(oursWithPack.Judge(obj), obj), "%s on our build, with %q", kind, slices.Collect(maps.Keys(before)))
		for range 8 {
			require.Equal(t, want, verdict(lua.ResourceHealthOverrides(after), obj), "%s on stock, with %q", kind, slices.Collect(maps.Keys(before)))
		}
	}
}

func TestPackRanksAsWeDo(t *testing.T) {
	t.Parallel()
	pool := strings.Fields(`* */* */?* *.io/* *.upbound.io/* *.aws.upbound.io/* s3.aws.upbound.io/* {s3,ec2}.aws.upbound.io/* */Bucket */B* */*Bucket*
		*/[A-C]* */[!B]* */B?* *Bucket *.upbound.io* apps?Deployment apps[/]D* apps/* P* {Pod,apps/Deployment} *.aws.*/* */\B* kro.run/R* cert-*/* */{B,C}* s3.aws.upbound.io/Bucket`)
	kinds := strings.Fields(`s3.aws.upbound.io/Bucket ec2.aws.upbound.io/VPC gcp.upbound.io/BucketIAM a-b.io/Bucket a.org/Cache apps/Deployment Pod Service
		kro.run/ResourceGraphDefinition kro.run/Other cert-manager.io/Certificate batch/CronJob`)
	random := rand.New(rand.NewPCG(1, 1))
	for range 150 {
		before := settings.Overrides{}
		for _, i := range random.Perm(len(pool))[:random.IntN(7)] {
			override := before[pool[i]]
			override.HealthLua = says(pool[i])[settings.FieldScript].(string)
			before[pool[i]] = override
		}
		written, err := pack.Read(before).Write(pack.Options{Groups: few})
		require.NoError(t, err)
		after := settings.Overrides{}
		for key, script := range written.Scripts {
			override := after[key]
			override.HealthLua, override.UseOpenLibs = script.Script, script.UseOpenLibs
			after[key] = override
		}
		assertSame(t, before, after, kinds...)
	}
}

func TestScriptsInADispatcherRunAsTheyDidAlone(t *testing.T) {
	t.Parallel()
	const libraries = `return {status = "Healthy", message = type(string) .. type(math) .. type(os) .. type(package.loaded.math) .. type(require("os").time())}`
	overrides := entries{
		"*/Closed*":   script(libraries),
		"*/Open*":     {settings.FieldScript: libraries, settings.FieldOpenLibs: true},
		"*/Method*":   script(`return {status = "Healthy", message = ("a"):upper()}`),
		"*/Broken*":   script("end return 1 --"),
		"*/Brackets*": script("-- ]==]},\r\nreturn {status = 'Healthy', message = ']]\\n]===]\"é'} -- ]===="),
		"*/Globals*":  script(`return {status = "Healthy", message = tostring(rules) .. tostring(name)}`),
		"*/{A,\"\n]}": says("odd"),
		"apps/*":      script("return nil"),
	}
	before := configMap(t, overrides, "resource.customizations.health.all", "return {status = 'Suspended'}", "resource.customizations.useOpenLibs.all", "false")
	after := packed(t, before)
	assertSame(t, parse(t, before).Overrides, parse(t, after).Overrides,
		"a.io/Closed", "a.io/Open", "a.io/Method", "a.io/Broken", "a.io/Brackets", "a.io/Globals", "a.io/A", "apps/Deployment", "a.io/Other", "a.io/Open")
	assert.Equal(t, pack.Read(parse(t, before).Overrides).Own, pack.Read(parse(t, after).Overrides).Own)
	assert.Equal(t, after, packed(t, after))
}

func TestNextHealthReachesEachScriptOnceOnOurBuild(t *testing.T) {
	t.Parallel()
	adds := func(text string) map[string]any {
		return script(`local hs = nextHealth and nextHealth() or {status = "Healthy", message = ""} hs.message = hs.message .. "` + text + `" return hs`)
	}
	before := configMap(t, entries{"*/Bucket": adds("1"), "s3.*/*": adds("2")})
	after := packed(t, before, few...)
	obj := keys.NewResource(keys.ParseName("s3.aws.upbound.io/Bucket"))
	want := verdict(parse(t, before).Checks().Judge(obj), obj)
	assert.Regexp(t, "^Progressing: .*21$", want)
	assert.Equal(t, want, verdict(parse(t, after).Checks().Judge(obj), obj))
	assert.Equal(t, "Healthy: 1", onStock(t, after, "s3.aws.upbound.io/Bucket"))
}

func TestThePacksKeysShareADispatcherThatAsksForNext(t *testing.T) {
	t.Parallel()
	before := configMap(t, entries{"*/Bucket": script("return nextHealth and nextHealth()")})
	after := packed(t, before)
	assert.Equal(t, 2, strings.Count(after, "local rules = {"))
	ours, withPack := parse(t, before).Checks(), parse(t, after).Checks()
	for _, kind := range []string{"s3.aws.upbound.io/Bucket", "s3.aws.upbound.io/Other", "kro.run/Bucket", "a.io/Bucket"} {
		obj := keys.NewResource(keys.ParseName(kind))
		assert.Equal(t, verdict(ours.Judge(obj), obj), verdict(withPack.Judge(obj), obj), kind)
	}
}

func TestPackKeepsEveryShapeAndAddsNoFinding(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../test/cli/testdata/inputs/*.yaml")
	require.NoError(t, err)
	files = append(files, "../../examples/argocd-cm.yaml")
	exported := 0
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		cm, err := settings.FromFiles(input.File{Name: file, Text: string(text)})
		if err != nil {
			continue
		}
		// Some of the files show a mistake, or a field that the operator no longer reads.
		if parsed, err := cm.Parse(t.Context()); err != nil || parsed.Err() != nil || strings.Contains(file, "script-") || strings.Contains(file, "resourcecustomizations") {
			continue
		}
		exported++
		before, once := parse(t, string(text)), packed(t, string(text), few...)
		after := parse(t, once)
		assert.Equal(t, before.IsPlain(), after.IsPlain(), file)
		assert.Equal(t, pack.Read(before.Overrides).Own, pack.Read(after.Overrides).Own, file)
		assert.True(t, once == packed(t, once, few...), "%s changes when it is exported again", file) //nolint:testifylint // A diff would be huge.
		for _, target := range []judge.Target{judge.Patched, judge.Stock} {
			assert.Subset(t, rulesOf(before, target), rulesOf(after, target), file)
			assert.NotContains(t, rulesOf(after, target), settings.ByChance, file)
		}
	}
	assert.GreaterOrEqual(t, exported, 6)
}

func TestASplitKeyInValuesTakesTheDispatcher(t *testing.T) {
	t.Parallel()
	const values = `configs: {cm: {resource.customizations.health.all: "return nil", resource.customizations: "'a.io/*': {health.lua: 'return {}'}"}}`
	once := packed(t, values)
	assert.Equal(t, pack.Read(parse(t, values).Overrides).Own, pack.Read(parse(t, once).Overrides).Own)
	assert.Equal(t, parse(t, once).Overrides["a.io/*"].HealthLua, parse(t, once).Overrides["*/*"].HealthLua)
	assert.Empty(t, parse(t, once).Findings)
	assert.Equal(t, once, packed(t, once))
}

func rulesOf(parsed *settings.Settings, target judge.Target) (rules []settings.Rule) {
	for _, finding := range lint.Run(parsed, target) {
		rules = append(rules, finding.Rule)
	}
	return rules
}

func TestAnOldPackIsFoundAndReplaced(t *testing.T) {
	t.Parallel()
	source := configMap(t, entries{"a.io/*": says("mine"), "a.io/B*": says("mine too"), "cert-manager.io/Issuer": {"actions": "{}"}})
	current := packed(t, source, few...)
	assert.Empty(t, lint.Run(parse(t, current), judge.Patched))
	assert.Empty(t, rulesOf(parse(t, packed(t, configMap(t, entries{}))), judge.Stock))

	old := parse(t, strings.ReplaceAll(packed(t, source), pack.Version(), "v0.0.0-old"))
	findings := lint.Run(old, judge.Stock)
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].Problem, "the pack v0.0.0-old is older than")
	result, err := export.Pack(t.Context(), old, nil, few)
	require.NoError(t, err)
	assert.Equal(t, meaning(t, current), meaning(t, result.YAML))
	assert.Equal(t, "{}", parse(t, current).Overrides["cert-manager.io/Issuer"].Actions)
}

func TestExportingAgainKeepsEdits(t *testing.T) {
	t.Parallel()
	const certificate, queue, bucket = "cert-manager.io/Certificate", "sqs.aws.upbound.io/Queue", "s3.aws.upbound.io/Bucket"
	first := packed(t, configMap(t, entries{"*/Bucket": says("mine")}), few...)
	replace := func(key, old, with string) func(entries) {
		return func(e entries) {
			text := e[key][settings.FieldScript].(string)
			require.Contains(t, text, old)
			e[key][settings.FieldScript] = strings.Replace(text, old, with, 1)
		}
	}
	const start, early = "local hs = (function()\n", "local hs = (function() do return {status = 'Healthy', message = 'edit'} end\n"
	for name, tt := range map[string]struct {
		change func(entries)
		more   []string
		kind   string
	}{
		"inside a script of the pack":              {change: replace(certificate, start, early), kind: certificate},
		"inside the pack's script in a dispatcher": {change: replace("*.upbound.io/*", start, early), kind: queue},
		"inside another key's copy of one's own":   {change: replace("*.upbound.io/*", `"mine"`, `"edit"`), kind: bucket},
		"in place of a dispatcher":                 {change: func(e entries) { e["*/Bucket"] = says("edit") }, kind: bucket},
		"a new wildcard over an exact key":         {change: func(e entries) { e["cert-*/*"] = says("edit") }, kind: certificate},
		"a new wildcard over a wildcard":           {change: func(e entries) { e["sqs.*/*"] = says("edit") }, kind: queue},
		"a split key": {
			change: func(entries) {}, kind: certificate,
			more: []string{settings.SplitKey(certificate), says("edit")[settings.FieldScript].(string)},
		},
	} {
		again := packed(t, edited(t, first, tt.change, tt.more...), few...)
		for range 4 {
			assert.Equal(t, "Healthy: edit", onStock(t, again, tt.kind), name)
		}
		assert.Equal(t, again, packed(t, again, few...), name)
		assert.NotContains(t, rulesOf(parse(t, again), judge.Stock), settings.OldPack, name)
	}

	copied := packed(t, edited(t, first, func(e entries) { e["a.io/Copy"] = e[certificate] }), "kro.run")
	assert.Equal(t, onStock(t, first, certificate), onStock(t, copied, "a.io/Copy"))

	for name, change := range map[string]func(entries){
		"outside the scripts": replace("*/Bucket", "local ranking", "print(1) local ranking"),
		"in another": func(e entries) {
			replace("*/Bucket", `"mine"`, `"a"`)(e)
			replace("*.upbound.io/*", `"mine"`, `"b"`)(e)
		},
	} {
		conflict := parse(t, edited(t, first, change))
		_, err := export.Pack(t.Context(), conflict, nil, few)
		require.ErrorContains(t, err, name)
		assert.Contains(t, rulesOf(conflict, judge.Stock), settings.OldPack)
	}
	assert.Contains(t, rulesOf(parse(t, edited(t, first, func(e entries) { e["cert-*/*"] = says("new") })), judge.Stock), settings.OldPack)
}

func TestGroupsNarrowThePack(t *testing.T) {
	t.Parallel()
	empty := configMap(t, entries{})
	for group, want := range map[string][]string{
		"s3.aws.upbound.io": {"*.upbound.io/*"},
		"kro.run":           {"kro.run/*", "kro.run/ResourceGraphDefinition"}, // The wildcard would hide the second.
	} {
		assert.ElementsMatch(t, want, slices.Collect(maps.Keys(parse(t, packed(t, empty, group)).Keys)))
	}
	_, err := export.Pack(t.Context(), parse(t, empty), nil, []string{"cert-manger.io"})
	require.ErrorContains(t, err, `no script for the group "cert-manger.io"`)
}

func TestGroupsAreRemembered(t *testing.T) {
	t.Parallel()
	empty := configMap(t, entries{})
	narrow := packed(t, empty, "kro.run")
	assert.Equal(t, narrow, packed(t, narrow))
	assert.Equal(t, meaning(t, packed(t, empty, few...)), meaning(t, packed(t, narrow, few...)))
	assert.Equal(t, meaning(t, packed(t, empty)), meaning(t, packed(t, narrow, export.AllGroups)))

	_, err := export.Pack(t.Context(), parse(t, configMap(t, entries{}, pack.RecordKey, "group: [a]")), nil, nil)
	require.ErrorContains(t, err, pack.RecordKey+" cannot be read")
}

func TestARemovedKeyStaysOut(t *testing.T) {
	t.Parallel()
	first := packed(t, configMap(t, entries{"*/Bucket": says("mine")}), few...)
	without := func(text, key string) string { return edited(t, text, func(e entries) { delete(e, key) }) }
	for _, key := range []string{"cert-manager.io/Certificate", "*.upbound.io/*", "*/Bucket"} {
		again := packed(t, without(first, key))
		assert.NotContains(t, again, `"`+key+`"`)
		assert.Equal(t, again, packed(t, again), key)
		assert.Equal(t, !keys.IsExact(key), slices.Contains(rulesOf(parse(t, without(first, key)), judge.Stock), settings.OldPack), key)
		assert.NotContains(t, rulesOf(parse(t, again), judge.Stock), settings.OldPack, key)
	}

	const certificate = "cert-manager.io/Certificate"
	assert.Equal(t, meaning(t, first), meaning(t, packed(t, strings.Replace(packed(t, without(first, certificate)), "    - "+certificate+"\n", "", 1))), "no longer recorded")
	assert.Equal(t, meaning(t, first), meaning(t, packed(t, without(first, "kro.run/ResourceGraphDefinition"))), "a wildcard would hide it")
	assert.Equal(t, meaning(t, first), meaning(t, packed(t, edited(t, first, func(e entries) { clear(e); e["*/Bucket"] = says("mine") }))), "the whole pack is gone")

	broken := edited(t, first, func(e entries) { e[certificate] = script(e[certificate][settings.FieldScript].(string) + "end") })
	assert.Contains(t, rulesOf(parse(t, broken), judge.Stock), settings.LuaSyntax)
	assert.Equal(t, meaning(t, first), meaning(t, packed(t, without(packed(t, broken), certificate))), "an edit is undone")
}

func TestAKeyThatCannotBeRankedStillWins(t *testing.T) {
	t.Parallel()
	before := configMap(t, entries{"cert-manager.io/" + strings.Repeat("{*,x}", 12): says("mine")})
	assert.Equal(t, "Healthy: mine", onStock(t, packed(t, before, few...), "cert-manager.io/Certificate"))
}

func TestCommentsAreKept(t *testing.T) {
	t.Parallel()
	const nested = "# top\n\n# above \nz.io/A: # beside\n  # field\n  health.lua: | # block\n    return nil\n# last\n"
	once := packed(t, configMap(t, nil, settings.Customizations, nested), "kro.run")
	text := parse(t, once).Data[settings.Customizations]
	for _, comment := range []string{"top", "above", "beside", "field", "block", "last"} {
		assert.Equal(t, 1, strings.Count(text, "# "+comment+"\n"), comment)
	}
	assert.Regexp(t, `# above\n(#.*\n)*z.io/A:`, text)
	assert.Equal(t, "return nil\n", parse(t, once).Overrides["z.io/A"].HealthLua)
	assert.Equal(t, once, packed(t, once))
}

func TestADispatcherLeavesNothingToChance(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"return nil", "return nextHealth and nextHealth()"} {
		overrides := parse(t, packed(t, configMap(t, entries{"*/Bucket": script(text), "s3.*/*": says("other")}), few...)).Overrides
		assert.Len(t, stock.For(overrides).Judge(keys.NewResource(keys.ParseName("s3.aws.upbound.io/Bucket"))), 1, text)
	}
}

func TestCompositesStayInThePack(t *testing.T) {
	t.Parallel()
	result, err := export.Pack(t.Context(), settings.Of(nil), export.InUse{keys.ParseName("acme.io/XCache"): true}, few)
	require.NoError(t, err)
	assert.Equal(t, result.YAML, packed(t, result.YAML, few...))
	assert.Equal(t, onStock(t, result.YAML, "a.upbound.io/XCache"), onStock(t, result.YAML, "acme.io/XCache"))
}

func TestCommentsWithNoKeyAreKept(t *testing.T) {
	t.Parallel()
	once := packed(t, configMap(t, nil, settings.Customizations, "# a.io/A:\n#   health.lua: return nil\n"), "kro.run")
	assert.Contains(t, parse(t, once).Data[settings.Customizations], "# a.io/A:\n#   health.lua: return nil\n")
	assert.Equal(t, once, packed(t, once))
}

func TestTheUsersKeysStayFirstAndInOrder(t *testing.T) {
	t.Parallel()
	const nested = "z.io/Last:\n  ignoreDifferences: |\n    jsonPointers: [/a]\n  health.lua: |\n    return nil\na.io/First:\n  actions: \"{}\"\n"
	text := parse(t, packed(t, configMap(t, nil, settings.Customizations, nested), "kro.run")).Data[settings.Customizations]
	assert.Equal(t, nested, text[:len(nested)])
}

func TestSplitKeysStay(t *testing.T) {
	t.Parallel()
	const certificate = "cert-manager.io/Certificate"
	before := configMap(t, entries{"a.io/*": says("nested")},
		settings.SplitOpenLibsKey(certificate), "false", "resource.customizations.actions.cert-manager.io_Certificate", "{}")
	after := packed(t, before, few...)
	assert.Subset(t, slices.Collect(maps.Keys(parse(t, after).Data)), slices.Collect(maps.Keys(parse(t, before).Data)))
	assert.Equal(t, "{}", parse(t, after).Overrides[certificate].Actions)
	assertSame(t, parse(t, before).Overrides, parse(t, after).Overrides, certificate, "a.io/A")
}

// Settings pass through Flux's substitution, ApplicationSets and the tpl of a chart's extraObjects.
func TestThePackHasNothingToSubstitute(t *testing.T) {
	t.Parallel()
	text := packed(t, configMap(t, entries{"*/[!B]*": says("class"), "*/{A,B}": says("braces")}))
	assert.Empty(t, regexp.MustCompile(`.{0,30}(\{\{|\$[{$\w]|%\{).{0,30}`).FindAllString(text, -1))
}

func TestAKeyWithAPlaceholderKeepsItsScript(t *testing.T) {
	t.Parallel()
	for _, placeholder := range []string{"${domain}", "{{ .Values.domain }}"} {
		before := parse(t, configMap(t, entries{"db." + placeholder + "/Cache": says("mine"), "*/*": says("other")}))
		result, err := export.Pack(t.Context(), before, nil, few)
		require.NoError(t, err)
		assert.Contains(t, strings.Join(result.Warnings, "\n"), "has a placeholder")
		assert.Equal(t, "Healthy: mine", onStock(t, strings.ReplaceAll(result.YAML, placeholder, "acme.io"), "db.acme.io/Cache"))
	}
}
