package settings

import (
	"cmp"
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
	// rankNone is any other ConfigMap.
	rankNone
)

var (
	// yamlHolder matches the path of a string that holds Helm values, or an object among them.
	yamlHolder = regexp.MustCompile(`(^|/)(values|valuesContent|extraObjects/[^/]+|(data|stringData)/[^/]+\.ya?ml)$`)
	// worthParsing spares the strings of other charts and patches.
	worthParsing = regexp.MustCompile(`(?i)resource\.?customi|resource\.health|resourceHealthChecks|extraConfig|configs\b|argocd-cm|valuesFrom|ArgoCD|/data|\$patch`)
	// otherSettings are Argo CD's other ConfigMaps, in which a customization has no effect.
	otherSettings = regexp.MustCompile(`argocd-(cmd-params|rbac|notifications)-cm$`)
)

// candidate is something in a file that may be the settings, or a layer of them.
type candidate struct {
	part
	rank  rank
	owner *owner
	// isPatch says that a kustomization applies it as a patch.
	isPatch bool
	// isExtra says that it is among the extraObjects of values that also have configs.cm.
	isExtra bool
}

// owner is shared by the candidates that are layers of the same settings, such as a kustomization's patches.
type owner struct {
	// unread names what has more of those settings, and was left out.
	unread []string
}

// scope is what the values above a cursor say about it.
type scope struct {
	owner *owner
	// target is the name of the object that a kustomization's patch is for. It is empty outside such a patch.
	target string
	// dropsBase says that it takes the place of what the patch's base has.
	dropsBase bool
	// unused says that nothing here reaches Argo CD.
	unused bool
	// inOperator says that it is in an ArgoCD resource.
	inOperator bool
	// others name what has more of the same values, and is not read.
	others []string
}

func (in scope) isPatch() bool {
	return in.target != ""
}

// search collects what one file holds.
type search struct {
	*opener
	candidates []candidate
	// strays are the customizations that are in no candidate.
	strays []entry
	// releases are the HelmReleases, each of which may take values from ConfigMaps.
	releases []release
	// holders are the ConfigMaps and Secrets, by name.
	holders map[string][]cursor
	// unread names what was left out of the file's settings.
	unread []string
	// taken are the values that have been read.
	taken map[cursorID]bool
	// err is the first error.
	err error
}

func searchFile(disk *opener, file input.File) *search {
	s := &search{opener: disk, taken: map[cursorID]bool{}, holders: map[string][]cursor{}}
	for _, top := range s.documents(file) {
		s.visit(top, scope{})
	}
	return s
}

// layers returns the best candidate and those of the same owner, each of which overrides those before it.
func (s *search) layers() ([]candidate, error) {
	if s.followValuesFrom(); s.err != nil || len(s.candidates) == 0 {
		return nil, s.err
	}
	best := bestOf(s.candidates)
	s.unread = append(s.unread, best.owner.unread...)
	for _, c := range s.candidates {
		if c.owner != best.owner && c.rank == best.rank {
			return nil, fmt.Errorf("%s: it holds a second %s, after that of document %d", c.home.doc, common.ArgoCDConfigMapName, best.home.doc.Number)
		}
	}
	return slices.DeleteFunc(s.candidates, func(c candidate) bool { return c.owner != best.owner }), nil
}

func bestOf(candidates []candidate) candidate {
	return slices.MinFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.rank, b.rank) })
}

// add makes candidates of parts, and reports whether they may reach Argo CD.
func (s *search) add(in scope, rank rank, parts ...part) bool {
	if in.unused || rank == rankNone {
		return false
	}
	in.owner = cmp.Or(in.owner, &owner{})
	in.owner.unread = append(in.owner.unread, in.others...)
	for _, p := range parts {
		s.candidates = append(s.candidates, candidate{part: p, rank: rank, owner: in.owner, isPatch: in.isPatch()})
		s.taken[p.home.id()] = true
	}
	return true
}

func (s *search) fail(err error) {
	s.err = cmp.Or(s.err, err)
}

func (s *search) addStrays(entries []entry) {
	s.strays = append(s.strays, slices.DeleteFunc(entries, func(e entry) bool { return !isCustomization(e.name) })...)
}

// visit looks at every depth, since a ConfigMap may be in a List, and values may be a subchart's or a HelmRelease's.
func (s *search) visit(c cursor, in scope) {
	if s.taken[c.id()] || s.skipsTemplate(c) {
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
		in.dropsBase = in.isPatch()
		for _, item := range c.items() {
			s.visit(item, in)
		}
	case map[string]any:
		s.visitFields(c, s.recognize(c, in))
	}
}

func (s *search) visitText(c cursor, in scope) {
	if s.err != nil || s.taken[c.id()] || !worthParsing.MatchString(c.text()) {
		return
	}
	// A patch cannot merge into a string.
	s.taken[c.id()], in.dropsBase = true, in.isPatch()
	for _, top := range s.inner(c) {
		s.visit(top, in)
	}
}

func (s *search) visitFields(c cursor, in scope) {
	if hasCustomizations(c) {
		s.addStrays(entriesOf(c))
	}
	for _, key := range slices.Sorted(maps.Keys(c.fields())) {
		field := c.at(key)
		switch {
		case !in.inOperator || s.taken[field.id()]:
		case keys.Resembles(2, key, operatorChecks) || keys.Resembles(2, key, operatorCustomizations):
			s.strays = append(s.strays, entry{key, field.value, field.written()})
		default:
			s.findSwallowedField(field, key)
		}
		below := in
		// Argo CD reads an Application's values only if it has no valuesObject.
		below.unused = in.unused || key == "values" && c.has("valuesObject")
		s.visit(field, below)
	}
}

// recognize adds the candidate that a mapping is, if any, and returns the scope of its fields.
func (s *search) recognize(c cursor, in scope) scope {
	kind, name, isTop := c.get("kind"), c.get("metadata", "name"), len(c.path) == 0
	in.dropsBase, in.others = in.dropsBase || dropsBase(c), slices.Concat(in.others, otherValues(c))
	if dataFields[kind] != "" && (c.has("data") || c.has("stringData")) {
		s.holders[name] = append(s.holders[name], c)
	}
	// A merge patch needs no kind.
	switch spec, configs := c.at("spec"), c.at("configs"); {
	case kind == "ConfigMap" || (kind == "" || in.isPatch()) && isTop && c.fields()["data"] != nil:
		if isTop && in.isPatch() {
			name = in.target
		} else if len(c.fields()) == 1 && kind == "" {
			name = common.ArgoCDConfigMapName
		}
		data := mappingPart(fieldData, c, "data", in)
		data.object = c.fields()
		s.add(in, rankOf(name, data), data)
	case kind == "ArgoCD" && c.has("spec") || kind == "" && isTop && (spec.has(operatorChecks) || spec.has("extraConfig") || spec.has(operatorCustomizations)):
		s.add(in, rankSource, operatorParts(c, in)...)
		checks := spec.at(operatorChecks)
		_, isList := checks.value.([]any)
		in.inOperator, s.taken[checks.id()] = true, isList || checks.value == nil
		s.taken[spec.at(operatorCustomizations).id()] = hasOldField(c) || spec.get(operatorCustomizations) == ""
		s.taken[c.at("metadata").id()] = true // Its managedFields name the list too.
	case configs.has("cm") || meansCustomizations(c.at("server", "config")):
		in.owner = cmp.Or(in.owner, &owner{})
		s.add(in, rankSource, valuesParts(c, in)...)
		s.visitExtraObjects(c, in)
		in.unused = true
	case configs.has("params") || configs.has("rbac"):
		s.add(in, rankGuess, valuesParts(c, in)...)
	case kind == "HelmRelease":
		in.owner = cmp.Or(in.owner, &owner{})
		s.releases = append(s.releases, release{c, in.owner})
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

// rankOf ranks the data of the ConfigMap called name.
func rankOf(name string, data part) rank {
	if name == common.ArgoCDConfigMapName {
		return rankNamed
	}
	if !otherSettings.MatchString(name) && slices.ContainsFunc(data.entries, func(e entry) bool { return isCustomization(e.name) }) {
		return rankGuess
	}
	return rankNone
}

func isCustomization(name string) bool {
	return strings.HasPrefix(name, Customizations) || name == healthmatch.GenericKey
}

func hasCustomizations(c cursor) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.fields())), isCustomization)
}
