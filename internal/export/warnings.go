package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validation"

	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

const (
	nearLimit = settings.MaxBytes * 3 / 4
	// maxExpanded is the most that a ConfigMap holds without aliases. Argo CD does not expect to parse more.
	maxExpanded = settings.MaxBytes
)

func (r *Result) warnf(format string, args ...any) {
	r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
}

func (r *Result) warnOfSize(data map[string]string, pins map[string]healthmatch.Check, shrink string) {
	size := settings.Size(data)
	switch r.TooLarge = size > settings.MaxBytes; {
	case r.TooLarge:
		r.warnf("the data is %d KiB, over the size limit of 1 MiB for a ConfigMap; %s", size>>10, shrink)
	case size > nearLimit:
		r.warnf("the data is %d KiB, near the size limit of 1 MiB for a ConfigMap", size>>10)
	}
	if !r.TooLarge && max(size, len(r.YAML)) > validation.TotalAnnotationSizeLimitB*9/10 {
		r.warnf("apply it with --server-side: a client-side apply copies it into an annotation, which holds 256 KiB")
	}
	expanded := 0
	for _, check := range pins {
		expanded += len(check.Script)
	}
	if expanded > maxExpanded {
		r.warnf("the shared scripts expand to %d KiB, which Argo CD parses on every refresh; %s", expanded>>10, shrink)
	}
}

// warnOfOverlap names one pair of wildcard keys that overlap. The wildcards stay, for the kinds that were not listed.
func (r *Result) warnOfOverlap(overrides settings.Overrides) {
	var earlier []*keys.Key
	for _, text := range slices.Sorted(maps.Keys(overrides)) {
		if overrides[text].HealthLua == "" || keys.IsExact(text) {
			continue
		}
		key := keys.Parse(text)
		if key == nil {
			continue
		}
		for _, other := range earlier {
			if both := keys.Intersect(other, key); both != nil {
				r.warnf("for a kind that was not listed, such as %s, stock still chooses by chance between %q and %q; export again when you add kinds",
					keys.Name(both.Examples[0]), other.Text, text)
				return
			}
		}
		earlier = append(earlier, key)
	}
}

// warnOfWhatStockLacks takes the kinds in use that the generic check judges by default.
func (r *Result) warnOfWhatStockLacks(parsed *settings.Settings, unscripted []string) {
	if len(unscripted) > 0 {
		r.warnf("stock has no generic check, so these kinds have no health there: %s", output.List(unscripted))
	}
	if entries, _ := parsed.Generic(); healthmatch.EnablesGeneric(entries) {
		r.warnf("stock ignores %s, so the kinds that it covers have no health there", healthmatch.GenericKey)
	}
	for _, key := range slices.Sorted(maps.Keys(parsed.Keys)) {
		text := parsed.Overrides[key].HealthLua
		for _, name := range script.AddedFunctions {
			if !strings.Contains(text, name) {
				continue
			}
			if loaded, err := script.Load(text); err == nil && loaded.UnguardedCall(name) > 0 {
				r.warnf("the script of %q fails on stock, which has no %s(); call it only after: if %[2]s then", key, name)
			}
		}
	}
}

// warnOfNextHealth names each script whose verdict a pin does not preserve, since it depends on the checks below it.
func (r *Result) warnOfNextHealth(pins map[string]healthmatch.Check) {
	named := map[string]bool{}
	for _, check := range pins {
		if healthvm.NamesNextHealth(check.Script) {
			named[check.Key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(named)) {
		r.warnf("the script of %q uses nextHealth, so its exact keys may give other verdicts: stock has no next check, "+
			"and on the patched build the next is %[1]q itself, which then runs twice", key)
	}
}
