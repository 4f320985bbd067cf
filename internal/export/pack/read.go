package pack

import (
	"fmt"
	"maps"
	"slices"

	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// Contents are the scripts of some settings, with the user's told apart from those of a pack.
type Contents struct {
	// Own are the user's scripts, as they would be without the pack.
	Own map[string]healthmatch.Override
	// Versions has the version of each key that holds a script of the pack, unless it is Edited.
	Versions map[string]string
	// Edited are the built-in scripts of the pack that the user has changed, with their marks.
	Edited map[string]string
	// Conflict is nil if a new pack can be written.
	Conflict *Conflict
	// Leftover are the keys, in quotes, that were removed while a dispatcher still has their rules.
	Leftover   []string
	composites []string
}

// Conflict is an edit of a dispatcher that a new pack could not keep.
type Conflict struct{ Key, Problem string }

// ConflictRemedy ends a message about a Conflict.
const ConflictRemedy = "undo that edit, or give each key that has it a script of your own"

// Read takes settings with a pack or without.
func Read(overrides settings.Overrides) *Contents {
	c := &Contents{Own: map[string]healthmatch.Override{}, Versions: map[string]string{}, Edited: map[string]string{}}
	rules := c.readRules(overrides)
	for key, override := range overrides {
		r := rule{Script: override.HealthLua, UseOpenLibs: override.UseOpenLibs}
		if r.Script == "" || key == healthmatch.GenericKey {
			continue
		}
		if m, _, ok := cutMark(key, r.Script); ok && m.role == roleDispatcher {
			r, c.Versions[key] = rules[quote(key)], m.version
		}
		delete(rules, quote(key))
		switch m, _, ok := cutMark(key, r.Script); {
		case !ok || m.role == roleDispatcher:
			c.Own[key] = r.Override
		case !IsUnedited(key, r.Script):
			c.Edited[key] = r.Script
		default:
			if c.Versions[key] = m.version; m.role == roleComposite {
				c.composites = append(c.composites, key)
			}
		}
	}
	c.Leftover = slices.Sorted(maps.Keys(rules))
	return c
}

// readRules gathers the rules of all dispatchers. A rule may have been edited in any of its copies.
func (c *Contents) readRules(overrides settings.Overrides) map[string]rule {
	all := map[string]rule{}
	for _, key := range slices.Sorted(maps.Keys(overrides)) {
		m, text, ok := cutMark(key, overrides[key].HealthLua)
		if !ok || m.role != roleDispatcher {
			continue
		}
		rules, frame := splitDispatcher(text)
		if _, hasOwn := rules[quote(key)]; !hasOwn || sum(frame) != m.sum {
			c.Conflict = &Conflict{key, "the pack's ranking script was edited outside the scripts of its rules, and a new pack would lose that"}
		}
		for _, name := range slices.Sorted(maps.Keys(rules)) {
			switch r, known := rules[name], all[name]; {
			case !known.edited:
				all[name] = r
			case r.edited && r != known:
				c.Conflict = &Conflict{key, fmt.Sprintf("the rule for %s was edited in one way here, and in another under another key", name)}
			}
		}
	}
	return all
}

// IsUnedited reports whether script is a built-in one, just as a pack gave it to key.
func IsUnedited(key, script string) bool {
	m, text, ok := cutMark(key, script)
	return ok && m.role != roleDispatcher && m.sum == sum(text)
}

// Unranked returns the user's wildcard keys that overlap a key of the pack, and were added after it was written.
func (c *Contents) Unranked() (unranked []string) {
	for _, key := range wildcards(slices.Sorted(maps.Keys(c.Own))) {
		if c.Versions[key.Text] == "" && slices.ContainsFunc(slices.Collect(maps.Keys(c.Versions)), func(packed string) bool {
			if keys.IsExact(packed) {
				return keys.Matches(key.Text, keys.ParseName(packed))
			}
			return slices.ContainsFunc(wildcards([]string{packed}), key.MayMeet)
		}) {
			unranked = append(unranked, key.Text)
		}
	}
	return unranked
}

// Without returns the settings with only the user's own scripts.
func (c *Contents) Without(parsed *settings.Settings) *settings.Settings {
	own := *parsed
	own.Overrides, own.Keys = maps.Clone(parsed.Overrides), maps.Clone(parsed.Keys)
	for _, key := range slices.Concat(slices.Collect(maps.Keys(c.Versions)), slices.Collect(maps.Keys(c.Edited))) {
		override := own.Overrides[key]
		override.HealthLua, override.UseOpenLibs = c.Own[key].Script, c.Own[key].UseOpenLibs
		own.Overrides[key] = override
		if override.HealthLua == "" {
			delete(own.Keys, key)
			continue
		}
		// The lines of the script are not those of the dispatcher that holds it.
		written := *own.Keys[key]
		written.Script = settings.Mention{Written: written.Script.Written, Place: written.Script.Place}
		own.Keys[key] = &written
	}
	return &own
}
