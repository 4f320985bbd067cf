package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

// asBuilt ends the name of what Kustomize has built.
const asBuilt = ", as built"

// keepName undoes any prefix. A target selects by the first name too.
var keepName = types.Patch{
	Target: &types.Selector{ResId: resid.NewResId(configMapKind, common.ArgoCDConfigMapName)},
	Patch:  `[{"op": "replace", "path": "/metadata/name", "value": "` + common.ArgoCDConfigMapName + `"}]`,
}

func init() {
	// Each "copy" of a patch could double the object.
	jsonpatch.AccumulatedCopySizeLimit = maxData
}

// visitKustomization has Kustomize build the settings if their base is a local file. If it is not, as with Argo CD's
// install.yaml, the patches stand as layers, just as when each is given as a file.
func (s *search) visitKustomization(k cursor, in scope) {
	b, candidates, releases := s.newKustomizer(k, in), len(s.candidates), len(s.releases)
	copied := b.copy(k, "/")
	applyLast(copied, keepName)
	b.writeKustomization("/", types.KustomizationKind, copied)
	for _, field := range kustomizationFields {
		s.taken[k.at(field).id()] = true
	}

	found := s.candidates[candidates:]
	isPatch := func(c candidate) bool { return c.owner == b.in.owner }
	hasBase := slices.ContainsFunc(found, func(c candidate) bool { return !isPatch(c) && c.rank == bestOf(found).rank })
	if !hasBase {
		s.candidates = slices.DeleteFunc(s.candidates, func(c candidate) bool {
			isForAnother := isPatch(c) && c.rank == rankGuess && c.shape == shapeConfigMap
			if isForAnother {
				b.leaveOut(k, "the patch in "+c.home.doc.File+" whose target is not "+common.ArgoCDConfigMapName)
			}
			return isForAnother
		})
	}
	if hasBase || len(k.path) == 0 {
		s.unread[nil] = append(s.unread[nil], s.unread[b.in.owner]...)
	}
	if !hasBase || len(s.errs) > 0 {
		return
	}
	best := bestOf(found).rank
	for _, c := range found {
		s.sources.add(c.part)
		if isPatch(c) && c.rank == best && c.home.doc.File == k.doc.File && c.home.doc.outer != nil {
			s.lastPatch = []part{{shape: c.shape, home: c.home, pointer: c.pointer}}
		}
	}
	s.candidates, s.releases = s.candidates[:candidates], s.releases[:releases]
	b.visitBuilt(k.doc.File)
}

func (b *kustomizer) visitBuilt(name string) {
	built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(b.memory, "/")
	if err != nil {
		b.fail(fmt.Errorf("%s: Kustomize cannot build it: %w", name, err))
		return
	}
	// The files have shown the strays already, with their lines.
	strays := b.strays
	var text strings.Builder
	for _, resource := range built.Resources() {
		fmt.Fprintln(&text, asJSON(resource))
	}
	for _, top := range b.documents(input.File{Name: name + asBuilt, Text: text.String()}) {
		b.visit(top, scope{})
	}
	b.strays = strays
}

// sources say where the values of a build are written, which Kustomize does not keep. An entry is filed under its name
// with its value, and under its value alone, since a patch can move it.
type sources map[[2]string]written

func (s sources) add(p part) {
	for _, entries := range p.allEntries() {
		for _, e := range entries {
			value := fmt.Sprint(e.value)
			s[[2]string{e.name, value}], s[[2]string{"", value}] = e.written, e.written
		}
	}
}

// locate gives each entry of a part that was built the last place that has it.
func (s sources) locate(p part) {
	file, isBuilt := strings.CutSuffix(p.home.doc.File, asBuilt)
	if !isBuilt {
		return
	}
	for _, entries := range p.allEntries() {
		for i, e := range entries {
			value := fmt.Sprint(e.value)
			entries[i].written = cmp.Or(s[[2]string{e.name, value}], s[[2]string{"", value}], written{key: Place{File: file}})
		}
	}
}
