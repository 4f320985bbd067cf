package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/common"
)

// rank orders the candidates of a file. The lowest is taken for its settings.
type rank int

const (
	// rankNamed is a ConfigMap called argocd-cm, or a patch of it.
	rankNamed rank = iota
	// rankSource is what a chart or the operator makes argocd-cm from.
	rankSource
	// rankGuess is a ConfigMap of another name that has customizations, or the chart's values with no configs.cm.
	rankGuess
)

const strategicPatches = "patchesStrategicMerge"

var (
	// yamlHolder matches the path of a string that holds Helm values or a patch.
	yamlHolder = regexp.MustCompile(`(^|/)(values|valuesContent|patch|` + strategicPatches + `/\d+|(data|stringData)/[^/]+\.ya?ml)$`)
	// worthParsing spares the strings of other charts and patches.
	worthParsing = regexp.MustCompile(`(?i)resource\.?customi|resource\.health|resourceHealthChecks|configs:|argocd-cm|/data/`)
	// otherSettings are Argo CD's other ConfigMaps, in which a customization has no effect.
	otherSettings = regexp.MustCompile(`argocd-(cmd-params|rbac|notifications)-cm$`)
)

// candidate is something in a file that may be the settings, or a layer of them.
type candidate struct {
	part
	rank rank
	scope
}

// scope is what the values above a cursor say about it.
type scope struct {
	// owner is shared by the candidates that are layers of the same settings, such as a kustomization's patches.
	owner *cursor
	// order is negative for the layers that come before those written in the owner itself.
	order int
	// target is the name of the object that a patch is for, and holder that of the ConfigMap that holds values.
	target, holder string
	// unused says that nothing here reaches Argo CD.
	unused bool
	// inOperator says that it is in an ArgoCD resource.
	inOperator bool
	// others name what has more of the same settings, and is not read.
	others []string
}

// search collects what one file holds.
type search struct {
	candidates []candidate
	// strays are the customizations that are in no candidate.
	strays []entry
	// releases are the HelmReleases, each of which may take values from ConfigMaps.
	releases []*cursor
	// holders are the data of the ConfigMaps and Secrets, by name.
	holders map[string]cursor
	// unread are the others of the layers. It is set by layers.
	unread []string
	// taken are the values that have been read.
	taken map[cursorID]bool
	errs  []error
}

// layers returns the parts of the best candidate, each of which overrides those before it.
func (s *search) layers() ([]part, error) {
	unread := map[*cursor][]string{}
	for _, release := range s.releases {
		unread[release] = s.followValuesFrom(release)
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c candidate) bool { return c.unused })
	if err := errors.Join(s.errs...); err != nil || len(s.candidates) == 0 {
		return nil, err
	}
	best := slices.MinFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
	slices.SortStableFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
	var parts []part
	s.unread = unread[best.owner]
	for _, c := range s.candidates {
		if c.owner == best.owner {
			parts, s.unread = append(parts, c.part), append(s.unread, c.others...)
		} else if c.rank == best.rank {
			return nil, fmt.Errorf("%s: it holds a second %s, after that of document %d", c.home.doc, common.ArgoCDConfigMapName, best.home.doc.Number)
		}
	}
	return parts, nil
}

func (s *search) add(in scope, rank rank, parts ...part) {
	for _, p := range parts {
		if in.owner = cmp.Or(in.owner, &p.home); !in.unused {
			s.candidates = append(s.candidates, candidate{p, rank, in})
			s.taken[p.home.id()] = true
		}
	}
}

func (s *search) addStrays(entries []entry) {
	s.strays = append(s.strays, slices.DeleteFunc(entries, func(e entry) bool { return !isCustomization(e.name) })...)
}

// visit looks at every depth, since a ConfigMap may be in a List, and values may be a subchart's or a HelmRelease's.
func (s *search) visit(c cursor, in scope) {
	switch c.value.(type) {
	case string:
		if len(c.path) > 0 && yamlHolder.MatchString(strings.Join(c.path[max(0, len(c.path)-2):], "/")) {
			s.visitText(c, in)
		}
	case []any:
		if isJSONPatch(c) {
			s.visitPatch(c, in)
			return
		}
		for _, item := range c.items() {
			s.visit(item, in)
		}
	case map[string]any:
		if !s.taken[c.id()] {
			s.visitFields(c, s.recognize(c, in))
		}
	}
}

func (s *search) visitText(c cursor, in scope) {
	if len(s.errs) > 0 || s.taken[c.id()] || !worthParsing.MatchString(c.text()) {
		return
	}
	s.taken[c.id()] = true
	tops, err := c.inner()
	if errors.Is(err, input.ErrLimit) || err != nil && strings.Contains(c.text(), Customizations) {
		s.errs = append(s.errs, fmt.Errorf("%w, in the text of %s", err, strings.Join(c.path, ".")))
	}
	for _, top := range tops {
		s.visit(top, in)
	}
}

func (s *search) visitFields(c cursor, in scope) {
	if hasCustomizations(c) {
		s.addStrays(entriesOf(c))
	}
	// Kustomize applies the strategic merge patches before the others.
	order := func(key string) string { return strings.Replace(key, strategicPatches, "patch", 1) }
	for _, key := range slices.SortedFunc(maps.Keys(c.fields()), func(a, b string) int { return cmp.Compare(order(a), order(b)) }) {
		if field := c.at(key); in.inOperator && !s.taken[field.id()] && keys.Resembles(2, key, operatorChecks) {
			s.strays = append(s.strays, entry{key, field.value, field.written()})
		}
		below := in
		// Argo CD reads an Application's values only if it has no valuesObject.
		below.unused = in.unused || key == "values" && c.has("valuesObject")
		s.visit(c.at(key), below)
	}
}

// recognize adds the candidate that a mapping is, if any, and returns the scope of its fields.
func (s *search) recognize(c cursor, in scope) scope {
	kind, name := c.get("kind"), cmp.Or(in.target, c.get("metadata", "name"))
	in.others = slices.Concat(in.others, otherValues(c))
	switch configs := c.at("configs"); {
	case kind == "ConfigMap" && !c.has("name") || kind == "" && len(c.path) == 0 && c.fields()["data"] != nil: // A patch's target has a name.
		s.addData(in, name, configMapPart(c))
		if c.has("data") {
			in.holder, s.holders[name] = name, c.at("data")
		}
	case kind == "ArgoCD" && c.has("spec"):
		s.add(in, rankSource, operatorParts(c.at("spec"))...)
		checks := c.at("spec", operatorChecks)
		_, isList := checks.value.([]any)
		in.inOperator, s.taken[checks.id()] = true, isList || checks.value == nil
		s.taken[c.at("metadata").id()] = true // Its managedFields name the list too.
	case configs.has("cm") || hasCustomizations(c.at("server", "config")):
		s.add(in, rankSource, valuesParts(c)...)
		in.unused = true
	case configs.has("params") || configs.has("rbac"):
		s.add(in, rankGuess, valuesParts(c)...)
	case kind == "HelmRelease":
		in.owner = cmp.Or(in.owner, &c)
		s.releases = append(s.releases, &c)
	case kind == "Secret" && c.has("stringData"):
		in.holder, s.holders[name] = name, c.at("stringData")
	case c.has("literals") && c.get("name") == common.ArgoCDConfigMapName:
		s.add(in, rankNamed, generatorPart(c))
	case c.has("patch"):
		in.target = c.get("target", "name")
	case c.has("patches") || c.has("patchesJson6902") || c.has(strategicPatches) || c.has("configMapGenerator") || c.has("helmCharts"):
		in.owner, in.others = cmp.Or(in.owner, &c), append(in.others, kustomizationFiles(c)...)
	}
	return in
}

// addData adds the data of the ConfigMap called name, if that may be argocd-cm.
func (s *search) addData(in scope, name string, p part) {
	if name == common.ArgoCDConfigMapName {
		s.add(in, rankNamed, p)
	} else if !otherSettings.MatchString(name) && slices.ContainsFunc(p.entries, func(e entry) bool { return isCustomization(e.name) }) {
		s.add(in, rankGuess, p)
	}
}

func isCustomization(name string) bool {
	return strings.HasPrefix(name, Customizations) || name == healthmatch.GenericKey
}

func hasCustomizations(c cursor) bool {
	for name := range c.fields() {
		if isCustomization(name) {
			return true
		}
	}
	return false
}
