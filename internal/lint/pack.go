package lint

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/mod/semver"

	"argocd-health/internal/export/pack"
	"argocd-health/internal/output"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
)

const exportAgain = "run argocd-health export --pack on these settings, which keeps your edits"

// withoutPack returns the settings as they would be without a pack, and with the pack's own findings. settled reports
// a finding that the pack makes untrue.
func withoutPack(parsed *settings.Settings) (own *settings.Settings, settled func(settings.Finding) bool) {
	contents := pack.Read(parsed.Overrides)
	own = contents.Without(parsed)
	own.Findings = slices.Clone(parsed.Findings)
	report := func(key, problem, remedy string) {
		own.Findings = append(own.Findings, parsed.Keys[key].Script.Finding(settings.OldPack, problem, remedy))
	}
	if conflict := contents.Conflict; conflict != nil {
		report(conflict.Key, conflict.Problem, pack.ConflictRemedy)
	}

	packed := slices.Sorted(maps.Keys(contents.Versions))
	if i := slices.IndexFunc(packed, func(key string) bool { return contents.Versions[key] != pack.Version() }); i >= 0 {
		version, age, remedy := contents.Versions[packed[i]], "older", exportAgain
		switch semver.Compare(version, pack.Version()) {
		case 0:
			age = "older or newer" // A digest does not tell which.
		case 1:
			age, remedy = "newer", "update argocd-health"
		}
		report(packed[i], fmt.Sprintf("the pack %s is %s than this command's, %s", version, age, pack.Version()), remedy)
	}
	if len(contents.Leftover) > 0 && len(packed) > 0 {
		report(packed[0], "the pack's ranking script still has the rules of keys that were removed: "+output.List(contents.Leftover), exportAgain)
	}
	for key, text := range contents.Edited {
		if _, err := script.Load(text); err != nil {
			line, message := describeSyntaxError(err, text)
			own.Findings = append(own.Findings, parsed.Keys[key].Script.Finding(settings.LuaSyntax,
				fmt.Sprintf("the edited script of the pack does not compile: line %d: %s", line, message), "correct the script, which is Lua 5.1"))
		}
	}
	for _, key := range contents.Unranked() {
		report(key, "it is newer than the pack, so stock may use a script of the pack in its place", exportAgain)
	}
	return own, func(f settings.Finding) bool {
		return f.Rule == settings.ByChance && slices.ContainsFunc(packed, func(key string) bool { return parsed.Keys[key].Script.Written == f.Key })
	}
}
