package lint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/util/lua/healthmatch"
)

// checkReach finds a key whose script never runs, or not for the kind that was meant.
func (l *linter) checkReach(r rule) {
	alreadyReported := slices.ContainsFunc(l.settings.Findings, func(f settings.Finding) bool {
		return f.Key == r.at.Written && (f.Rule == settings.SplitKeyPattern || f.Rule == settings.InvalidKey)
	})
	if r.key == nil || alreadyReported {
		return
	}
	if meant, ok := meantAsWildcard(r); ok {
		rule := settings.NeverWins
		if r.at.IsSplit() {
			rule = settings.SplitKeyPattern
		}
		l.report(r.at, rule, `it matches nothing: only "*" is a wildcard`, useKey(r.at, meant))
		return
	}
	if meant, ok := withoutField(r); ok {
		l.report(r.at, settings.UnknownField, fmt.Sprintf(`the type of a split key is one word, so this is a script for the key %q`, r.text), fmt.Sprintf("write %q", meant))
		return
	}
	// */Service is no mistake if there is also a key Service: it is then meant for the other groups.
	if miss, ok := keys.NearMissOfKnown(r.text); ok && (len(r.key.Examples) == 0 || keys.IsExact(r.text) || l.settings.Keys[miss.Meant] == nil) {
		l.report(r.at, settings.NearMiss, fmt.Sprintf("it does not match %s: %s", miss.Meant, miss.Why()), useKey(r.at, miss.Meant))
		return
	}
	switch gk := keys.ParseName(r.text); {
	case keys.IsExact(r.text) && keys.IsClosedGroup(gk.Group) && !slices.Contains(keys.KnownKinds(), gk):
		l.report(r.at, settings.NeverWins, fmt.Sprintf("it can never win: the group %q of Kubernetes has no kind %q", gk.Group, gk.Kind), "copy the group and the kind from the resource")
	case r.key.TooManyForms && l.target != judge.Stock:
		l.report(r.at, settings.NeverWins, fmt.Sprintf("it stands for more than %d patterns, so it loses to any other key that matches", healthmatch.MaxForms), "split it into keys with fewer braces")
	case r.key.Exhaustive && len(r.key.Examples) == 0:
		// Examples begin with a capital, but a few real kinds, such as postgresql, do not.
		if !slices.ContainsFunc(keys.KnownKinds(), func(gk schema.GroupKind) bool { return keys.Matches(r.text, gk) }) {
			why, remedy := whyUnmatched(r)
			l.report(r.at, settings.NeverWins, "it can never win: "+why, remedy)
		}
	case r.key.Exhaustive:
		l.checkWins(r)
	}
}

func whyUnmatched(r rule) (why, remedy string) {
	switch parts := strings.Split(r.text, "/"); {
	case len(parts) == 3:
		return "a key has one slash, and no version", useKey(r.at, parts[0]+"/"+parts[2])
	case len(parts) == 1 && r.at.IsSplit():
		return "it has no group, and the core group has no such kind", "end it with <group>_<Kind>"
	case len(parts) == 1:
		return "it has no group, and the core group has no such kind", "write <group>/<Kind>"
	}
	return "it matches no valid group and kind", "write the group in lower case, and the kind with a capital, as in the resource"
}

func (l *linter) checkWins(r rule) {
	var winners []string
	for _, gk := range r.key.Examples {
		explanation := l.judge.Explain(keys.NewResource(gk))
		winner := explanation.Winner.Key
		if winner == r.text || l.buildsOnNext(explanation.Winner) || whyLost(explanation, r.text) == stock.ByChance {
			return
		}
		if quoted := strconv.Quote(winner); !slices.Contains(winners, quoted) {
			winners = append(winners, quoted)
		}
	}
	l.report(r.at, settings.NeverWins, fmt.Sprintf("it can never win: all that it matches, such as %s, goes to %s", keys.Name(r.key.Examples[0]), output.List(winners)),
		"remove it, or narrow the key that beats it")
}

// meantAsWildcard corrects a key that uses "_" or "all" for "*". Those are wildcards only in the directories of built-in
// scripts and in some split keys.
func meantAsWildcard(r rule) (string, bool) {
	parts := strings.Split(r.text, "/")
	for i, part := range parts {
		if part == "all" || part == "_" || strings.HasPrefix(part, "_.") {
			parts[i] = "*" + strings.TrimPrefix(strings.TrimPrefix(part, "all"), "_")
		}
	}
	meant := strings.Join(parts, "/")
	if r.text == "all" {
		meant = "*/*"
	}
	return meant, meant != r.text
}

// withoutField corrects a split key whose type is written as a field, such as health.lua in
// resource.customizations.health.lua.apps_Deployment.
func withoutField(r rule) (string, bool) {
	key, hasLua := strings.CutPrefix(r.text, "lua.")
	if key, isFlag := strings.CutPrefix(key, "useOpenLibs."); isFlag {
		return settings.SplitOpenLibsKey(key), r.at.IsSplit()
	}
	// lua.io may be a real group.
	group := keys.ParseName(key).Group
	return settings.SplitKey(key), r.at.IsSplit() && hasLua && (group == "" || strings.Contains(group, ".") || keys.IsClosedGroup(group))
}

// useKey says how to write a key in the place of another.
func useKey(at settings.Mention, key string) string {
	switch {
	case !at.IsSplit():
		return fmt.Sprintf("write %q", key)
	case keys.IsExact(key):
		return fmt.Sprintf("write %q", settings.SplitKey(key))
	}
	return fmt.Sprintf("split keys have no wildcards: use the key %q in %s", key, settings.Customizations)
}
