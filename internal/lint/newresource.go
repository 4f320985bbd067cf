package lint

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthcheck"
)

const (
	// maxSamples bounds the kinds that one script is tried on.
	maxSamples = 64

	// alone goes before a script, on its first line. What the next check makes of a made-up resource is not this script's
	// fault. Nor is a reference that lacks a name because the spec is empty.
	alone = `function nextHealth() return {status = "Progressing", message = ""} end function healthOf() return nil end `
)

var (
	//go:embed newresource.lua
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

// withConditions returns a resource that its controller has seen. With no conditions, the field is absent.
func withConditions(gk schema.GroupKind, conditions ...condition) *unstructured.Unstructured {
	obj, status := keys.NewResource(gk), map[string]any{"observedGeneration": int64(1)}
	var list []any
	for _, c := range conditions {
		list = append(list, c.fields())
		status["conditions"] = list
	}
	obj.Object["status"] = status
	return obj
}

// ask puts a question of newresource.lua about a script, which must compile.
func ask(question string, r rule, obj *unstructured.Unstructured, target judge.Target) healthcheck.Result {
	// The script starts on line 1, to keep its line numbers. It compiled alone, so it has no stray "end" that would
	// close the function.
	wrapped := alone + "local function script(...) " + r.Script + "\nend\n" + probe + "return ask." + question + "()"
	return target.ForScript(r.text, wrapped, r.UseOpenLibs).Once(obj)
}

// isHealthyWhenNew reports whether a script looks at the status, and is content with none.
func isHealthyWhenNew(r rule, gk schema.GroupKind, target judge.Target) bool {
	obj := keys.NewResource(gk)
	// An optimisation, as in failureOn.
	if plain := target.ForScript(r.text, r.Script, r.UseOpenLibs).Once(obj); plain.Err == nil && !has(plain, health.HealthStatusHealthy) {
		return false
	}
	return has(ask("isHealthy", r, obj, target), health.HealthStatusDegraded)
}

func has(result healthcheck.Result, status health.HealthStatusCode) bool {
	return result.Status != nil && result.Status.Status == status
}

// failureWithoutConditions is empty if conditions would not help: a CRD may require other fields of a status.
func failureWithoutConditions(r rule, gk schema.GroupKind, target judge.Target) (line int, failure string) {
	if line, failure = failureOn(withConditions(gk), r, target); failure == "" {
		return 0, ""
	}
	if _, still := failureOn(withConditions(gk, condition{Type: "Ready", Status: "True"}), r, target); still == failure {
		return 0, ""
	}
	return line, failure
}

// failureOn runs a script on a new resource. The line is 0 if the failure has none.
func failureOn(obj *unstructured.Unstructured, r rule, target judge.Target) (line int, failure string) {
	// An optimisation: most scripts pass at once, and the probe is slow to compile.
	plain := target.ForScript(r.text, r.Script, r.UseOpenLibs).Once(obj)
	if plain.Err == nil && !has(plain, "") && !has(plain, health.HealthStatusUnknown) {
		return 0, ""
	}
	switch result := ask("fails", r, obj, target); {
	case result.Err != nil:
		failure = judge.Cause(result.Err).Error()
	case has(result, health.HealthStatusDegraded):
		failure = result.Status.Message
	}
	failure, _, _ = strings.Cut(luaAddress.ReplaceAllString(failure, ""), "\n")
	if position := luaPosition.FindStringSubmatch(failure); position != nil {
		line, _ = strconv.Atoi(position[1])
		failure = "line " + position[1] + ": " + failure[len(position[0]):]
	}
	return line, failure
}
