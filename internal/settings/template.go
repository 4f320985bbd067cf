package settings

import (
	"path"
	"regexp"
	"slices"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

var (
	// templateLine matches an action of a Helm template that is valid YAML because it stands in a "|" block.
	templateLine   = regexp.MustCompile(`(?m)^\s*\{\{-?\s*(\$?\.[A-Z]|(include|tpl|toYaml|range|with) )`)
	templateAction = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

	kindField = regexp.MustCompile(`(?:^|[\s{,"'])kind["']?: *["']?([\w.*-]+)`)
	nameField = regexp.MustCompile(`(?:^|[\s{,"'])name["']?: *["']?([\w.*-]+)`)
)

// skipsTemplate reports whether c is one of a chart's extraObjects that cannot be read until Helm has rendered it.
// It notes one that may be argocd-cm.
func (s *search) skipsTemplate(c cursor) bool {
	if len(c.path) < 2 || c.path[len(c.path)-2] != extraObjects {
		return false
	}
	text, objects, trial := c.text(), []cursor{c}, &search{}
	if text == "" {
		text = asJSON(map[string]string{"kind": c.get("kind"), "name": c.get("metadata", "name")})
	} else if templateAction.MatchString(text) {
		objects = trial.documents(input.File{Text: text})
	}
	if trial.err == nil && !slices.ContainsFunc(objects, isTemplatedConfigMap) {
		return false
	}
	if mayRender(text, kindField, "ConfigMap") && mayRender(text, nameField, common.ArgoCDConfigMapName) {
		s.unread = append(s.unread, "the template at "+c.written().key.String())
	}
	return true
}

// isTemplatedConfigMap reports whether Helm decides the name of a ConfigMap, or one of its customizations.
func isTemplatedConfigMap(object cursor) bool {
	return object.get("kind") == "ConfigMap" && (templateAction.MatchString(object.get("metadata", "name")) ||
		slices.ContainsFunc(entriesOf(object.at("data")), entry.isTemplate))
}

func (e entry) isTemplate() bool {
	text, _ := e.value.(string)
	return isCustomization(e.name) && templateLine.MatchString(text)
}

// mayRender is false if a template shows the field, and no action can give it that value.
func mayRender(template string, field *regexp.Regexp, value string) bool {
	found := field.FindAllStringSubmatch(templateAction.ReplaceAllString(template, "*"), -1)
	return len(found) == 0 || slices.ContainsFunc(found, func(match []string) bool {
		fits, _ := path.Match(match[1], value) // The pattern has nothing special but "*".
		return fits
	})
}
