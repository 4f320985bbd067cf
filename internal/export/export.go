// Package export writes an argocd-cm with which stock Argo CD chooses the same checks as the patched one. Stock picks
// among wildcard keys by chance, but looks at exact keys first, so each kind in use is given one. That is called a pin.
package export

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/common"
)

// ScriptSets are the sets of built-in scripts that stock lacks, each with the groups that it covers.
var ScriptSets = map[string][]string{
	"crossplane": {"crossplane.io", "upbound.io"},
	"olm":        {"operators.coreos.com", "olm.operatorframework.io"},
}

// Result is an exported ConfigMap.
type Result struct {
	YAML []byte
	// Pinned counts the exact keys that were given a script.
	Pinned int
	// TooLarge says that Kubernetes would refuse it. The warnings say so too.
	TooLarge bool
	Warnings []string
}

// Run gives an exact key to each kind that a wildcard key judges, or a built-in script of one of scriptSets. A
// new key holds only the script and its flag, so it changes nothing but health.
func Run(ctx context.Context, parsed *settings.Settings, inUse InUse, scriptSets []string) (*Result, error) {
	checks := healthcheck.For(parsed.Overrides)
	pins := map[string]healthmatch.Check{}
	for _, gk := range slices.SortedFunc(maps.Keys(inUse), keys.CompareKinds) {
		name := keys.Name(gk)
		if !keys.IsExact(name) || keys.ParseName(name) != gk {
			return nil, fmt.Errorf("%q is not a valid kind, and as a key it would match others", name)
		}
		if check := checks.CheckFor(inUse.sample(gk)); needsPin(check, scriptSets) {
			pins[name] = check
		}
	}

	data, err := withPins(parsed.Data, pins)
	if err != nil {
		return nil, err
	}
	if err := verify(ctx, data, pins); err != nil {
		return nil, err
	}
	result := &Result{Pinned: len(pins)}
	if result.YAML, err = marshal(configMap(parsed.ConfigMap, data), false); err != nil {
		return nil, err
	}
	result.warnOfSize(data, pins)
	result.warnOfOverlap(parsed.Overrides)
	return result, nil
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
		entries[name] = fields
		// A split key with an empty script, or only a flag, had no effect, but would overwrite the pin.
		delete(data, settings.SplitKey(name))
		delete(data, settings.SplitOpenLibsKey(name))
	}
	text, err := marshal(entries, true)
	data[settings.Customizations] = string(text)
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
func configMap(from *settings.ConfigMap, data map[string]string) *corev1.ConfigMap {
	cm := &corev1.ConfigMap{
		APIVersion: "v1", Kind: "ConfigMap",
		Name: from.Name, Namespace: from.Namespace, Labels: map[string]string{}, Annotations: maps.Clone(from.Annotations),
		Immutable: from.Immutable, Data: data, BinaryData: from.BinaryData,
	}
	if cm.Name == "" {
		cm.Name = common.ArgoCDConfigMapName
	}
	maps.Copy(cm.Labels, from.Labels)
	maps.Copy(cm.Labels, settings.PartOf)
	delete(cm.Annotations, corev1.LastAppliedConfigAnnotation)
	return cm
}
