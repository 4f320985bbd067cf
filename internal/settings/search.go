package settings

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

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

var (
	// yamlHolder matches the path of a string that holds Helm values.
	yamlHolder = regexp.MustCompile(`(^|/)(values|valuesContent|(data|stringData)/[^/]+\.ya?ml)$`)
	// worthParsing spares the strings of other charts and patches.
	worthParsing = regexp.MustCompile(`(?i)resource\.?customi|resource\.health|resourceHealthChecks|extraConfig|configs\b|argocd-cm|valuesFrom|ArgoCD|/data|\$patch`)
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
	// isPatch says that it is in a kustomization's patch, and dropsBase that it takes the place of what the base has.
	isPatch, dropsBase bool
	// inOperator says that it is in an ArgoCD resource.
	inOperator bool
	// others name what has more of the same values, and is not read.
	others []string
}

// search collects what one file holds.
type search struct {
	*opener
	candidates []candidate
	// strays are the customizations that are in no candidate.
	strays []entry
	// releases are the HelmReleases, each of which may take values from ConfigMaps.
	releases []release
	// holders are the data of the ConfigMaps and Secrets, by name.
	holders map[string]cursor
	// unread names what was left out of each owner's settings, and under nil, of the whole file's.
	unread map[*cursor][]string
	// taken are the values that have been read.
	taken map[cursorID]bool
	errs  []error
	// sources are those of what Kustomize has built, and lastPatch is the inline patch, if any, that export can add to.
	sources   sources
	lastPatch []part
}

// layers returns the parts of the best candidate, each of which overrides those before it.
func (s *search) layers() ([]part, error) {
	for _, release := range s.releases {
		s.followValuesFrom(release)
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c candidate) bool { return c.unused })
	if err := errors.Join(s.errs...); err != nil || len(s.candidates) == 0 {
		return nil, err
	}
	best := bestOf(s.candidates)
	slices.SortStableFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
	var parts []part
	s.unread[nil] = append(s.unread[nil], s.unread[best.owner]...)
	for _, c := range s.candidates {
		if c.owner == best.owner {
			parts, s.unread[nil] = append(parts, c.part), append(s.unread[nil], c.others...)
		} else if c.rank == best.rank {
			return nil, fmt.Errorf("%s: it holds a second %s, after that of document %d", c.home.doc, common.ArgoCDConfigMapName, best.home.doc.Number)
		}
	}
	return append(parts, s.lastPatch...), nil
}

func bestOf(candidates []candidate) candidate {
	return slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
}

func (s *search) add(in scope, rank rank, parts ...part) {
	for _, p := range parts {
		if in.owner, p.isPatch = cmp.Or(in.owner, &p.home), in.isPatch; !in.unused {
			s.sources.locate(p)
			s.candidates = append(s.candidates, candidate{p, rank, in})
			s.taken[p.home.id()] = true
		}
	}
}

func (s *search) fail(err error) {
	if err != nil {
		s.errs = append(s.errs, err)
	}
}

func (s *search) addStrays(entries []entry) {
	s.strays = append(s.strays, slices.DeleteFunc(entries, func(e entry) bool { return !isCustomization(e.name) })...)
}

// visit looks at every depth, since a ConfigMap may be in a List, and values may be a subchart's or a HelmRelease's.
func (s *search) visit(c cursor, in scope) {
	if s.taken[c.id()] {
		return
	}
	switch c.value.(type) {
	case string:
		if len(c.path) > 0 && yamlHolder.MatchString(strings.Join(c.path[max(0, len(c.path)-2):], "/")) {
			s.visitText(c, in)
		}
	case []any:
		if isJSONPatch(c) {
			s.visitJSONPatch(c, in)
			return
		}
		// A patch cannot merge into a custom resource's list.
		in.dropsBase = in.isPatch
		for _, item := range c.items() {
			s.visit(item, in)
		}
	case map[string]any:
		s.visitFields(c, s.recognize(c, in))
	}
}

func (s *search) visitText(c cursor, in scope) {
	if len(s.errs) > 0 || s.taken[c.id()] || !worthParsing.MatchString(c.text()) {
		return
	}
	// A patch cannot merge into a string.
	s.taken[c.id()], in.dropsBase = true, in.isPatch
	tops, err := c.inner()
	s.fail(err)
	for _, top := range tops {
		s.visit(top, in)
	}
}

func (s *search) visitFields(c cursor, in scope) {
	if hasCustomizations(c) {
		s.addStrays(entriesOf(c))
	}
	for _, key := range slices.Sorted(maps.Keys(c.fields())) {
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
	kind, name, isTop := c.get("kind"), cmp.Or(in.target, c.get("metadata", "name")), len(c.path) == 0
	in.target, in.dropsBase, in.others = "", in.dropsBase || dropsBase(c), slices.Concat(in.others, otherValues(c))
	// A merge patch needs no kind.
	switch spec, configs := c.at("spec"), c.at("configs"); {
	case kind == "ConfigMap" || (kind == "" || in.isPatch) && isTop && c.fields()["data"] != nil:
		if kind == "" && len(c.fields()) == 1 {
			name = cmp.Or(name, common.ArgoCDConfigMapName)
		}
		data := mappingPart(shapeConfigMap, c, "data", in)
		data.object = c.fields()
		s.addData(in, name, data)
		if c.has("data") {
			in.holder, s.holders[name] = name, c.at("data")
		}
	case kind == "ArgoCD" && c.has("spec") || kind == "" && isTop && (spec.has(operatorChecks) || spec.has("extraConfig") || spec.has("resourceCustomizations")):
		s.add(in, rankSource, operatorParts(spec, in)...)
		checks := spec.at(operatorChecks)
		_, isList := checks.value.([]any)
		in.inOperator, s.taken[checks.id()] = true, isList || checks.value == nil
		s.taken[c.at("metadata").id()] = true // Its managedFields name the list too.
	case configs.has("cm") || hasCustomizations(c.at("server", "config")):
		s.add(in, rankSource, valuesParts(c, in)...)
		in.unused = true
	case configs.has("params") || configs.has("rbac"):
		s.add(in, rankGuess, valuesParts(c, in)...)
	case kind == "HelmRelease":
		in.owner = cmp.Or(in.owner, &c)
		s.releases = append(s.releases, release{c, in.owner})
	case kind == "Secret" && c.has("stringData"):
		in.holder, s.holders[name] = name, c.at("stringData")
	case c.has("literals") && c.get("name") == common.ArgoCDConfigMapName:
		s.newKustomizer(c, in).generator(c)
	case c.get("patch") != "" || isJSONPatch(c.at("patch")):
		s.newKustomizer(c, in).patches(c)
		s.taken[c.at("patch").id()] = true
	case isKustomization(c):
		s.visitKustomization(c, in)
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
