// Package pack writes the scripts with which stock Argo CD judges as the patched build does, and reads them back. It
// has two sorts: built-in scripts, with the grace and the stale guard in Lua, and dispatchers, which stand under
// wildcard keys that overlap, so that it does not matter which of them stock picks.
package pack

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthmatch"
)

var placeholder = regexp.MustCompile(`\$\{[^{}]+\}|\{\{[^{},]+\}\}`)

// Options say which built-in scripts a pack gets.
type Options struct {
	// Record is that of the last export, with any other groups that are wanted now.
	Record
	// Composites are the exact keys of kinds that Crossplane reconciles, and that have no other check.
	Composites []string
}

// Written is a new pack.
type Written struct {
	// Scripts has the script of every key, the user's among them.
	Scripts map[string]healthmatch.Override
	Record  Record
	// Overridden are left out because the user's scripts win over them, and Removed because the user took them out.
	Overridden, Removed []string
	// Restored were taken out too, but a wildcard of the pack would judge their kinds.
	Restored []string
}

// Write returns a new pack in place of any old one.
func (c *Contents) Write(options Options) (*Written, error) {
	if c.Conflict != nil {
		return nil, fmt.Errorf("%q: %s; %s", c.Conflict.Key, c.Conflict.Problem, ConflictRemedy)
	}
	chosen, err := choose(options.Groups)
	if err != nil {
		return nil, err
	}
	removed := c.removed(options.Keys)
	isRemoved := func(key string) bool { return slices.Contains(removed, key) }
	chosen = slices.DeleteFunc(chosen, isRemoved)
	rules := map[string]rule{}
	usersWildcards := wildcards(slices.Sorted(maps.Keys(c.Own)))
	add := func(role string, keys []string, script string) {
		keys = slices.DeleteFunc(keys, func(key string) bool { return c.overrides(key, usersWildcards) })
		marked := newMark(role, keys, script) + script
		for _, key := range keys {
			rules[key] = rule{Script: marked, UseOpenLibs: true, isBuiltin: true}
		}
	}
	sharing := map[string][]string{}
	for _, key := range chosen {
		sharing[builtins()[key].script] = append(sharing[builtins()[key].script], key)
	}
	for script, keys := range sharing {
		add(roleBuiltin, keys, script)
	}
	composites := slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.composites, options.Composites))))
	add(roleComposite, slices.DeleteFunc(composites, isRemoved), builtins()[keys.BuiltinKey(healthmatch.CompositeScriptDir)].script)
	for key, script := range c.Edited {
		rules[key] = rule{Script: script, UseOpenLibs: true, isBuiltin: true}
	}
	// Any wildcard key beats stock's built-in script for an exact kind, so that script needs a key too.
	ours := wildcards(slices.Collect(maps.Keys(rules)))
	for key, b := range builtins() {
		if _, has := rules[key]; !has && keys.IsExact(key) && anyMatches(ours, key) {
			add(roleBuiltin, []string{key}, b.script)
		}
	}
	for key, override := range c.Own {
		rules[key] = rule{Override: override}
	}

	written := &Written{Scripts: map[string]healthmatch.Override{}, Record: Record{Groups: options.Groups}}
	for key, r := range rules {
		written.Scripts[key] = r.Override
		if r.isBuiltin && c.Edited[key] == "" {
			written.Record.Keys = append(written.Record.Keys, key)
		}
	}
	for _, set := range overlapping(wildcards(slices.Sorted(maps.Keys(rules)))) {
		for key, script := range dispatchers(set, rules) {
			written.Scripts[key] = healthmatch.Override{Script: script, UseOpenLibs: true}
		}
	}
	for _, key := range removed {
		if rules[key].isBuiltin {
			written.Restored = append(written.Restored, key)
		} else {
			written.Removed, written.Record.Keys = append(written.Removed, key), append(written.Record.Keys, key)
		}
	}
	slices.Sort(written.Record.Keys)
	written.Overridden = slices.DeleteFunc(chosen, func(key string) bool { return rules[key].isBuiltin })
	return written, nil
}

// removed returns those of the recorded keys that have no script now. Who removes the whole pack starts afresh.
func (c *Contents) removed(recorded []string) []string {
	if len(c.Versions)+len(c.Edited) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(recorded), func(key string) bool {
		return c.Versions[key] != "" || c.Edited[key] != "" || c.Own[key].Script != ""
	})
}

// overrides reports whether the user's scripts win for all that a key matches.
func (c *Contents) overrides(key string, usersWildcards []*keys.Key) bool {
	if _, ok := c.Own[key]; ok {
		return true
	}
	if keys.IsExact(key) {
		return anyMatches(usersWildcards, key)
	}
	return slices.ContainsFunc(usersWildcards, keys.Parse(key).Within)
}

// choose returns the keys of the built-in scripts that stock needs, in order.
func choose(groups []string) ([]string, error) {
	all := slices.DeleteFunc(slices.Sorted(maps.Keys(builtins())), func(key string) bool { return !builtins()[key].differs })
	if len(groups) == 0 {
		return all, nil
	}
	var chosen []string
	for _, group := range groups {
		before := len(chosen)
		for _, key := range all {
			gk := keys.ParseName(key)
			if strings.HasSuffix("."+gk.Group, "."+strings.TrimPrefix(group, "*.")) || keys.Matches(key, keys.ParseName(group+"/"+gk.Kind)) {
				chosen = append(chosen, key)
			}
		}
		if len(chosen) == before {
			return nil, fmt.Errorf("the pack has no script for the group %q", group)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(chosen))), nil
}

// HasPlaceholder reports whether a key waits for Flux or a template to fill it in. Until then it cannot be ranked.
func HasPlaceholder(key string) bool {
	return placeholder.MatchString(key)
}

// wildcards leaves out the exact keys, and those that do not compile or have a placeholder.
func wildcards(texts []string) (parsed []*keys.Key) {
	for _, text := range texts {
		if keys.IsExact(text) || HasPlaceholder(text) {
			continue
		}
		if key := keys.Parse(text); key != nil {
			parsed = append(parsed, key)
		}
	}
	return parsed
}

func anyMatches(patterns []*keys.Key, name string) bool {
	return slices.ContainsFunc(patterns, func(key *keys.Key) bool { return keys.Matches(key.Text, keys.ParseName(name)) })
}

// overlapping returns the sets of keys that overlap, directly or through others. Each is sorted.
func overlapping(rest []*keys.Key) (sets [][]string) {
	for len(rest) > 0 {
		set := []*keys.Key{rest[0]}
		rest = rest[1:]
		var texts []string
		for i := 0; i < len(set); i++ {
			texts = append(texts, set[i].Text)
			rest = slices.DeleteFunc(rest, func(other *keys.Key) bool {
				meets := set[i].MayMeet(other)
				if meets {
					set = append(set, other)
				}
				return meets
			})
		}
		if len(texts) > 1 {
			sets = append(sets, slices.Sorted(slices.Values(texts)))
		}
	}
	return sets
}
