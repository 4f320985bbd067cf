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
			isForAnother := isPatch(c) && c.rank == rankGuess && c.field == fieldData
			if isForAnother {
				b.leaveOut(k, patchOfAnother(c.home))
			}
			return isForAnother
		})
	}
	if hasBase || len(k.path) == 0 {
		s.unread = append(s.unread, b.in.owner.unread...)
	}
	if !hasBase || s.err != nil {
		return
	}
	built := b.build(k.doc.File)
	locate(built, found, k.doc.File)
	// export adds to the last layer, and can write back only a patch that is inline.
	best := bestOf(found).rank
	for _, c := range slices.Backward(found) {
		if len(built) > 0 && isPatch(c) && c.rank == best && c.home.doc.File == k.doc.File && c.home.doc.outer != nil {
			built = append(built, candidate{field: c.field, home: c.home, pointer: c.pointer, rank: rankNone, owner: bestOf(built).owner})
			break
		}
	}
	s.candidates, s.releases = append(s.candidates[:candidates], built...), s.releases[:releases]
}

// build returns the candidates in what Kustomize makes of the copy.
func (b *kustomizer) build(name string) []candidate {
	// Kustomize panics on some slips, such as a list for a patch's annotations.
	defer func() {
		if cause := recover(); cause != nil {
			b.fail(fmt.Errorf("%s: Kustomize crashes on it, as it does when labels or annotations are a list: %v", name, cause))
		}
	}()
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(b.memory, "/")
	if err != nil {
		b.fail(fmt.Errorf("%s: Kustomize cannot build it: %w", name, err))
		return nil
	}
	var text strings.Builder
	for _, resource := range resources.Resources() {
		fmt.Fprintln(&text, asJSON(resource))
	}
	// Its strays are dropped: the files have shown them already, with their lines.
	built := searchFile(b.opener, input.File{Name: name + ", as built", Text: text.String()})
	built.followValuesFrom()
	b.fail(built.err)
	b.unread = append(b.unread, built.unread...)
	return built.candidates
}

// locate gives each entry that was built the last place that has it, since Kustomize keeps none. Failing its name, its
// value alone will do: a patch can move it.
func locate(built, sources []candidate, kustomization string) {
	places := map[[2]string]written{}
	for _, c := range sources {
		for _, e := range c.entries {
			value := fmt.Sprint(e.value)
			places[[2]string{e.name, value}], places[[2]string{"", value}] = e.written, e.written
		}
	}
	for _, c := range built {
		for i, e := range c.entries {
			value := fmt.Sprint(e.value)
			c.entries[i].written = cmp.Or(places[[2]string{e.name, value}], places[[2]string{"", value}], written{key: Place{File: kustomization}})
		}
	}
}
