// Package export writes an argocd-cm with which stock Argo CD chooses the same checks as the patched one. Stock picks
// among wildcard keys by chance, but looks at exact keys first, so each kind in use is given one. That is called a pin.
// Or it writes the pack, which needs no list of kinds.
package export

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/export/pack"
	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/internal/yamlnode"
	"argocd-health/util/lua/healthmatch"
)

// ScriptSets are the sets of built-in scripts that stock lacks, each with the groups that it covers.
var ScriptSets = map[string][]string{
	"crossplane": {"crossplane.io", "upbound.io"},
	"olm":        {"operators.coreos.com", "olm.operatorframework.io"},
}

// StockScripts asks for the opposite of the ScriptSets: stock's built-in checks, for the patched build.
const StockScripts = "stock"

// Result is the exported settings, in the shape that they were given in.
type Result struct {
	YAML string
	// Pinned counts the keys that were given a script.
	Pinned int
	// TooLarge says that Kubernetes would refuse it. The warnings say so too.
	TooLarge bool
	Warnings []string
}

// Run gives an exact key to each kind that a wildcard key judges, or a built-in script of one of scriptSets. A
// new key holds only the script and its flag, so it changes nothing but health.
func Run(ctx context.Context, parsed *settings.Settings, inUse InUse, scriptSets []string) (*Result, error) {
	pins := map[string]healthmatch.Check{}
	var unscripted []string
	toStock := slices.Contains(scriptSets, StockScripts)
	err := inUse.each(parsed.Checks(), func(name string, check healthmatch.Check) {
		switch {
		case toStock && check.Source != "" && check.Source != healthmatch.SourceGo && !keys.IsOverride(check):
			pins[name] = stockCheck(keys.ParseName(name))
		case !toStock && needsPin(check, scriptSets):
			pins[name] = check
		case check.Source == healthmatch.SourceGenericDefault:
			unscripted = append(unscripted, name)
		}
	})
	if err != nil {
		return nil, err
	}
	result, err := write(ctx, parsed, pins, nil, alone, "export fewer kinds")
	if err == nil && !toStock {
		result.warnOfOverlap(parsed.Overrides)
		result.warnOfWhatStockLacks(parsed, unscripted)
		result.warnOfNextHealth(pins)
	}
	return result, err
}

// write returns the settings with the pins and the other settings. shrink is the advice for a result that is too large.
func write(ctx context.Context, parsed *settings.Settings, pins map[string]healthmatch.Check, other map[string]string, toYAML printer, shrink string) (*Result, error) {
	data, err := withPins(parsed.Data, pins)
	if err != nil {
		return nil, err
	}
	maps.Copy(data, other)
	if err := verify(ctx, data, pins); err != nil {
		return nil, err
	}
	result := &Result{Pinned: len(pins)}
	if result.YAML, err = toYAML(parsed.ConfigMap, data); err != nil {
		return nil, err
	}
	if _, had := parsed.Data[settings.Customizations]; parsed.IsPatch() && !had && len(pins) > 0 {
		result.warnf("the patch now replaces %s; if its base sets that, name the base first, with another --argocd-cm-path", settings.Customizations)
	}
	result.warnOfSize(data, pins, shrink)
	return result, nil
}

// stockCheck returns an override that judges as stock's built-in checks do. Where stock has no script, nil leaves the
// kind to its Go check, or with no health.
func stockCheck(gk schema.GroupKind) healthmatch.Check {
	script := stock.Builtin(gk)
	return healthmatch.Check{Source: healthmatch.SourceExactOverride, Key: keys.Name(gk), Script: cmp.Or(script, "return nil"), UseOpenLibs: script != ""}
}

func needsPin(check healthmatch.Check, scriptSets []string) bool {
	switch check.Source {
	case healthmatch.SourceWildcardOverride:
		return true
	case healthmatch.SourceExactBuiltin, healthmatch.SourceWildcardBuiltin, healthmatch.SourceComposite:
		group := "." + keys.ParseName(check.Key).Group
		return slices.ContainsFunc(scriptSets, func(set string) bool {
			return slices.ContainsFunc(ScriptSets[set], func(parent string) bool { return strings.HasSuffix(group, "."+parent) })
		})
	default:
		return false
	}
}

// withPins adds the pins to resource.customizations. Split keys would not do: they cannot share a script through an
// anchor, and their length is limited. A pin with no script takes the key's script out.
func withPins(original map[string]string, pins map[string]healthmatch.Check) (map[string]string, error) {
	data := map[string]string{}
	maps.Copy(data, original)
	if len(pins) == 0 {
		return data, nil
	}
	decoded, err := input.Decode(data[settings.Customizations])
	if err != nil {
		return nil, err
	}
	entries, ok := decoded.(map[string]any)
	if !ok {
		entries = map[string]any{}
	}
	for name, check := range pins {
		fields, ok := entries[name].(map[string]any)
		if !ok {
			fields = map[string]any{}
		}
		maps.DeleteFunc(fields, func(field string, _ any) bool {
			return strings.EqualFold(field, settings.FieldScript) || strings.EqualFold(field, settings.FieldOpenLibs)
		})
		if fields[settings.FieldScript] = check.Script; check.UseOpenLibs {
			fields[settings.FieldOpenLibs] = true
		}
		// A split key would overwrite the pin, so it takes the pin's value. It may come from a file that is not written back.
		for _, split := range splitNames(name) {
			script, flag := settings.SplitKey(split), settings.SplitOpenLibsKey(split)
			if _, ok := data[flag]; ok {
				data[flag] = strconv.FormatBool(check.UseOpenLibs)
			}
			if _, ok := data[script]; ok {
				data[script] = check.Script
				delete(fields, settings.FieldScript)
			}
		}
		if check.Script == "" {
			delete(fields, settings.FieldScript)
		}
		if entries[name] = fields; len(fields) == 0 {
			delete(entries, name)
		}
	}
	// The user has put a split key over a script of the pack. The flag stays, since that key now has it.
	for name, entry := range entries {
		fields, _ := entry.(map[string]any)
		if script, _ := fields[settings.FieldScript].(string); pins[name].Script == "" && data[settings.SplitKey(name)] != "" && pack.IsUnedited(name, script) {
			delete(fields, settings.FieldScript)
		}
	}
	w := writer{shared: map[string]*yaml.Node{}}
	mapping := w.node("", entries, yamlnode.Parse(data[settings.Customizations]))
	keepComments(data[settings.Customizations], mapping)
	data[settings.Customizations], err = yamlnode.Encode(mapping)
	return data, err
}

// splitNames returns the ways in which a split key can name a key.
func splitNames(key string) []string {
	if key == "*/*" {
		return []string{key, "all"}
	}
	return []string{key}
}

// verify parses the result as Argo CD will, because its YAML library refuses too many aliases.
func verify(ctx context.Context, data map[string]string, pins map[string]healthmatch.Check) error {
	overrides, err := settings.ParseOverrides(ctx, data)
	if err != nil {
		return fmt.Errorf("the result would not load in Argo CD: %w", err)
	}
	for name, check := range pins {
		if got := overrides[name]; got.HealthLua != check.Script || got.UseOpenLibs != check.UseOpenLibs {
			return fmt.Errorf("the result would not give %s the %s", name, check)
		}
	}
	return nil
}
