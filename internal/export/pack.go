package export

import (
	"context"
	"errors"
	"maps"
	"slices"

	"argocd-health/internal/export/pack"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// AllGroups undoes the groups of an earlier export.
const AllGroups = "all"

// Pack puts the pack in the settings, in place of any that they have. Of inUse it needs only Crossplane's composites.
// With no groups, it keeps those of the last export.
func Pack(ctx context.Context, parsed *settings.Settings, inUse InUse, groups []string) (*Result, error) {
	record, err := pack.ParseRecord(parsed.Data[pack.RecordKey])
	if err != nil {
		return nil, err
	}
	if slices.Contains(groups, AllGroups) {
		record.Groups = nil
	} else if len(groups) > 0 {
		record.Groups = groups
	}
	contents := pack.Read(parsed.Overrides)
	own := contents.Without(parsed)
	checks, options := own.Checks(), pack.Options{Record: record}
	var unscripted []string
	err = inUse.each(checks, func(name string, check healthmatch.Check) {
		switch check.Source {
		case healthmatch.SourceComposite:
			options.Composites = append(options.Composites, name)
		case healthmatch.SourceGenericDefault:
			unscripted = append(unscripted, name)
		default:
		}
	})
	if err != nil {
		return nil, err
	}
	written, err := contents.Write(options)
	if err != nil {
		return nil, err
	}

	pins := map[string]healthmatch.Check{}
	for key := range contents.Versions {
		pins[key] = healthmatch.Check{} // It is taken out, unless the new pack has it too.
	}
	packed := 0
	for key, script := range written.Scripts {
		if script != contents.Own[key] {
			packed++
		} else if contents.Versions[key] == "" {
			continue
		}
		pins[key] = healthmatch.Check{Source: healthmatch.SourceExactOverride, Key: key, Script: script.Script, UseOpenLibs: script.UseOpenLibs}
	}
	result, err := write(ctx, parsed, pins, map[string]string{pack.RecordKey: written.Record.String()}, inPlace, "choose fewer groups with --groups")
	if err != nil {
		return nil, err
	}
	result.Pinned = packed
	result.warnOfWhatStockLacks(own, unscripted)
	if len(groups) == 0 && len(record.Groups) > 0 {
		result.warnf("the pack has only the groups of the last export, %s; --groups %s gives the rest", output.List(record.Groups), AllGroups)
	}
	if len(written.Removed) > 0 {
		result.warnf("you have removed %s, so the pack leaves that out; to get a key back, remove it from %s too", output.List(written.Removed), pack.RecordKey)
	}
	if len(written.Restored) > 0 {
		result.warnf("you have removed %s, but a wildcard of the pack would then hide the built-in script, so it is back", output.List(written.Restored))
	}
	if len(written.Overridden) > 0 {
		result.warnf("your own scripts win, so the pack leaves out its scripts for %s", output.List(written.Overridden))
	}
	if len(contents.Edited) > 0 {
		result.warnf("you have edited the scripts of %s, so they are kept and not updated; remove such a key from this result to get the pack's again", output.List(slices.Sorted(maps.Keys(contents.Edited))))
	}
	for _, key := range slices.Sorted(maps.Keys(contents.Own)) {
		if _, err := healthmatch.Expand(key); errors.Is(err, healthmatch.ErrTooManyForms) {
			result.warnf("%q stands for more than %d patterns, so it is not ranked, and stock may pick it by chance", key, healthmatch.MaxForms)
		}
		if pack.HasPlaceholder(key) {
			result.warnf("%q has a placeholder, so it is not ranked, and may lose to a key that overlaps it; write it out to rank it", key)
		}
	}
	return result, nil
}
