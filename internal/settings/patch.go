package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
)

// patch applies an entry of a list of patches: a patch, its text or its path, alone or beside a target.
func (b *build) patch(objects []*object, entry cursor) []*object {
	source, path := entry, entry.get("path")
	if entry.has("patch") {
		source = entry.at("patch")
	} else if !strings.ContainsAny(entry.text(), "\n{") {
		path += entry.text()
	}
	var patches []cursor
	switch {
	case path != "":
		patches = b.documents(b.openBeside(entry, path))
	case source.text() != "":
		inner, err := source.inner()
		patches = inner
		b.fail(err)
	case source.has("kind") || isJSONPatch(source):
		patches = []cursor{source}
	}
	for _, patch := range patches {
		objects = b.apply(objects, patch, entry.at("target"))
	}
	return objects
}

// apply visits a patch once for each object that it is for.
func (b *build) apply(objects []*object, patch, target cursor) []*object {
	selector := targetOf(patch, target)
	found, err := selected(objects, selector)
	if err != nil {
		b.fail(fmt.Errorf("%s: the target is not valid: %w", target.written().key, err))
	}
	switch {
	case len(found) > 0 || target.value != nil && (!b.isPartial || selector.Name == common.ArgoCDConfigMapName):
	case selector.Name == "" && selector.Kind == configMapKind.Kind:
		if strings.Contains(patch.doc.Text, Customizations) {
			b.leaveOut(target, "the patch whose target, at "+target.written().key.String()+", matches nothing that was read")
		}
	default:
		// An object that was not read is known only by what the patch says of it.
		found = []*object{newObject(selector.Gvk, cursor{value: map[string]any{"name": selector.Name}})}
		objects = append(objects, found...)
	}
	for _, o := range found {
		if patch.get(directive) == "delete" {
			objects = slices.DeleteFunc(objects, func(other *object) bool { return other == o })
			b.candidates = slices.DeleteFunc(b.candidates, func(c candidate) bool { return c.owner == o.owner })
		}
		o.relabel(patch.at("metadata", "labels"), patch.at("metadata", "annotations"))
		// A patch of every ConfigMap's labels, say, is no layer of the settings.
		if setsData := patch.has("data") && (selector.Name != "" || !o.isStandIn); !setsData && !worthParsing.MatchString(patch.doc.Text) {
			continue
		}
		// Beside a target, the patch's own kind and name mean nothing.
		if fields := maps.Clone(patch.fields()); fields != nil && o.ids[0].Kind != "" {
			fields["kind"], patch.value = o.ids[0].Kind, fields
		}
		in := b.in
		in.owner, in.target, in.isPatch = cmp.Or(o.owner, in.owner), cmp.Or(o.ids[0].Name, "unknown"), true
		delete(b.taken, patch.id())
		b.visit(patch, in)
	}
	return objects
}
