// Package export writes an argocd-cm with which stock Argo CD chooses the same checks as the patched one. Stock picks
// among wildcard keys by chance, but looks at exact keys first, so each kind in use is given one. That is called a pin.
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
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/internal/yamlnode"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/common"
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
	// Pinned counts the exact keys that were given a script.
	Pinned int
	// TooLarge says that Kubernetes would refuse it. The warnings say so too.
	TooLarge bool
	Warnings []string
}

// Run gives an exact key to each kind that a wildcard key judges, or a built-in script of one of scriptSets. A
// new key holds only the script and its flag, so it changes nothing but health.
func Run(ctx context.Context, parsed *settings.Settings, inUse InUse, scriptSets []string) (*Result, error) {
	checks := parsed.Checks()
	pins := map[string]healthmatch.Check{}
	toStock := slices.Contains(scriptSets, StockScripts)
	for _, gk := range slices.SortedFunc(maps.Keys(inUse), keys.CompareKinds) {
		name := keys.Name(gk)
		if !keys.IsExact(name) || keys.ParseName(name) != gk {
			return nil, fmt.Errorf("%q is not a valid kind, and as a key it would match others", name)
		}
		switch check := checks.CheckFor(inUse.sample(gk)); {
		case toStock && check.Source != "" && check.Source != healthmatch.SourceGo && !keys.IsOverride(check):
			pins[name] = stockCheck(gk)
		case !toStock && needsPin(check, scriptSets):
			pins[name] = check
		}
	}

	data, err := withPins(parsed.ConfigMap, pins)
	if err != nil {
		return nil, err
	}
	if err := verify(ctx, data, pins); err != nil {
		return nil, err
	}
	result := &Result{Pinned: len(pins)}
	if parsed.IsPlain() {
		result.YAML, err = configMap(parsed.ConfigMap, data)
	} else {
		result.YAML, err = parsed.Rewrite(data)
	}
	if err != nil {
		return nil, err
	}
	if _, had := parsed.Data[settings.Customizations]; parsed.IsPatch() && !had && len(pins) > 0 {
		result.warnf("the patch now replaces %s; if its base sets that, name the base first, with another --argocd-cm-path", settings.Customizations)
	}
	result.warnOfSize(data, pins)
	if !toStock {
		result.warnOfOverlap(parsed.Overrides)
		result.warnOfWhatStockLacks(parsed)
		result.warnOfNextHealth(pins)
	}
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
// anchor, and their length is limited.
func withPins(original *settings.ConfigMap, pins map[string]healthmatch.Check) (map[string]string, error) {
	data := map[string]string{}
	maps.Copy(data, original.Data)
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
		entries[name] = fields
		// A split key with an empty script, or only a flag, had no effect, but would overwrite the pin.
		for split, value := range map[string]string{settings.SplitKey(name): check.Script, settings.SplitOpenLibsKey(name): strconv.FormatBool(check.UseOpenLibs)} {
			if _, ok := data[split]; ok && original.IsPlain() {
				delete(data, split)
			} else if ok {
				data[split] = value // It may come from a file that is not written back.
			}
		}
	}
	w := writer{shared: map[string]*yaml.Node{}}
	data[settings.Customizations], err = yamlnode.Encode(w.node("", entries))
	return data, err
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

// configMap leaves out what the API server and kubectl add to an object, so that the result can be applied anywhere.
func configMap(from *settings.ConfigMap, data map[string]string) (string, error) {
	cm := &corev1.ConfigMap{
		APIVersion: "v1", Kind: "ConfigMap", Name: cmp.Or(from.Name, common.ArgoCDConfigMapName), Namespace: from.Namespace,
		Labels: labels.Merge(from.Labels, settings.PartOf), Annotations: maps.Clone(from.Annotations),
		Immutable: from.Immutable, Data: data, BinaryData: from.BinaryData,
	}
	delete(cm.Annotations, corev1.LastAppliedConfigAnnotation)
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(cm)
	if err != nil {
		return "", err
	}
	return yamlnode.Encode(new(writer).node("", fields))
}
