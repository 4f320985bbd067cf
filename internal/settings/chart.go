package settings

import (
	"slices"
)

const extraObjects = "extraObjects"

// isExtraObject reports whether a part stands among the extraObjects of Helm values.
func (p *part) isExtraObject() bool {
	outer := p.home.doc.outer
	return slices.Contains(p.home.path, extraObjects) || outer != nil && slices.Contains(outer.path, extraObjects)
}

// visitExtraObjects looks for an argocd-cm among the objects that the argo-cd chart renders as they are given.
func (s *search) visitExtraObjects(values cursor, in scope) {
	before, objects := len(s.candidates), values.at(extraObjects)
	s.visit(objects, in)
	s.taken[objects.id()] = true
	found := slices.Clone(s.candidates[before:])
	s.candidates = s.candidates[:before]
	for _, c := range found {
		if c.isExtra = true; c.rank == rankNamed {
			s.candidates = append(s.candidates, c)
		} else if c.field == fieldData { // Values, as in an Application, are for another Argo CD.
			s.addStrays(c.entries)
		}
	}
}

// followChart leaves out what the argo-cd chart does not deploy, and returns the customizations in that. Any file may
// set configs.cm.create, so it takes the parts of all.
func followChart(parts []candidate) (deployed []candidate, unused []entry) {
	creates, current := true, map[string]bool{}
	for _, p := range parts {
		for _, e := range p.entries {
			if p.field == fieldConfigsCM || p.field == fieldValuesFrom {
				current[e.name] = e.value != nil
				if e.name == "create" {
					creates = e.value != false
				}
			}
		}
	}
	for _, p := range parts {
		var because string
		switch {
		case p.field.isValues() && !creates:
			because = "configs.cm.create is false"
		case p.isExtra && creates:
			because = "it is in extraObjects, but the chart makes its own argocd-cm"
		case p.field == fieldServerConfig:
			// Only charts older than 6.0 let server.config win.
			p.entries = slices.DeleteFunc(p.entries, func(e entry) bool { return current[e.name] })
		}
		if because == "" {
			deployed = append(deployed, p)
			continue
		}
		for _, e := range p.entries {
			if e.unusedBecause = because; isCustomization(e.name) && e.value != nil {
				unused = append(unused, e)
			}
		}
	}
	return deployed, unused
}
