package lint

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
)

// maxSamples bounds the kinds that one script is tried on.
const maxSamples = 64

var (
	//go:embed nostatus.lua
	probe string

	anyKind = schema.GroupKind{Group: "example.com", Kind: "Example"}

	kindName    = regexp.MustCompile(`^[A-Z][A-Za-z0-9]*$`)
	luaPosition = regexp.MustCompile(`^<string>:(\d+): *`)
	luaAddress  = regexp.MustCompile(`: 0x[0-9a-f]+`)
)

// sampleKinds returns the kinds to try a script on: one that its key matches, and each kind that the script names in
// texts, since it may have a branch for that kind.
func sampleKinds(r rule, texts []string) []schema.GroupKind {
	if r.key == nil || len(r.key.Examples) == 0 {
		return []schema.GroupKind{anyKind}
	}
	samples := []schema.GroupKind{r.key.Examples[0]}
	for _, text := range texts {
		gk := schema.GroupKind{Group: samples[0].Group, Kind: text}
		if len(samples) < maxSamples && kindName.MatchString(text) && !slices.Contains(samples, gk) && keys.Matches(r.text, gk) {
			samples = append(samples, gk)
		}
	}
	return samples
}

// failureWithoutStatus runs a script, which must compile, on a new resource. The line is 0 if the failure has none.
func failureWithoutStatus(r rule, gk schema.GroupKind, target judge.Target) (line int, failure string) {
	// An optimisation: most scripts pass at once, and the probe is slow to compile.
	plain := target.ForScript(r.text, r.Script, r.UseOpenLibs).Once(keys.NewResource(gk))
	if plain.Err == nil && (plain.Status == nil || plain.Status.Status != "" && plain.Status.Status != health.HealthStatusUnknown) {
		return 0, ""
	}
	// The script starts on line 1, to keep its line numbers. It compiled alone, so it has no stray "end" that would
	// close the function.
	wrapped := "local function script(...) " + r.Script + "\nend\n" + probe
	switch result := target.ForScript(r.text, wrapped, r.UseOpenLibs).Once(keys.NewResource(gk)); {
	case result.Err != nil:
		failure = judge.Cause(result.Err).Error()
	case result.Status != nil && result.Status.Status == health.HealthStatusDegraded:
		failure = result.Status.Message
	}
	failure, _, _ = strings.Cut(luaAddress.ReplaceAllString(failure, ""), "\n")
	if position := luaPosition.FindStringSubmatch(failure); position != nil {
		line, _ = strconv.Atoi(position[1])
		failure = "line " + position[1] + ": " + failure[len(position[0]):]
	}
	return line, failure
}
