package settings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/kyaml/resid"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/common"
)

// kustomizationFields are those that can hold settings.
var kustomizationFields = []string{"patches", "patchesJson6902", "patchesStrategicMerge", "configMapGenerator", "helmCharts"}

// build visits the layers of a kustomization in the order in which Kustomize applies them. Kustomize's own krusty cannot
// do this: it fetches what is remote, gives up when a base is missing, and does not keep lines.
type build struct {
	*search
	// in is the scope of the kustomization.
	in scope
	// isLocal says that it is a file of its own. One inside a resource, as Flux has, names files in some other place.
	isLocal bool
	// isPartial says that there are objects which were not read.
	isPartial bool
	// within are the bases and components that are being read.
	within []string
}

func isKustomization(c cursor) bool {
	return len(c.items(kustomizationFields...)) > 0 || len(c.path) == 0 && len(c.items("resources", "bases", "components")) > 0
}

func (s *search) newBuild(c cursor, in scope) *build {
	isLocal := len(c.path) == 0 && c.doc.outer == nil && in.owner == nil && realPath(c.doc.File) != ""
	in.owner = cmp.Or(in.owner, &c)
	// The base may be another of the given files.
	return &build{search: s, in: in, isLocal: isLocal, isPartial: len(c.items("resources", "bases")) == 0 || len(s.given) > 1}
}

func (s *search) visitKustomization(k cursor, in scope) {
	b := s.newBuild(k, in)
	if built := slices.DeleteFunc(b.kustomize(nil, k), func(o *object) bool { return !o.isRealArgoCDConfigMap() }); len(built) > 1 {
		s.fail(fmt.Errorf("%s: it builds a second %s", k.doc, common.ArgoCDConfigMapName))
	}
	if len(k.path) == 0 {
		s.unread[nil] = append(s.unread[nil], s.unread[b.in.owner]...)
	}
	for _, field := range kustomizationFields {
		s.taken[k.at(field).id()] = true
	}
}

// kustomize returns the objects as a kustomization leaves them. Only a component begins with any.
func (b *build) kustomize(objects []*object, k cursor) []*object {
	for _, name := range k.items("resources", "bases") {
		objects = append(objects, b.include(nil, name)...)
	}
	for _, chart := range k.items("helmCharts") {
		b.visit(chart, b.in)
		b.leaveOut(k, append(otherValues(chart), strings.TrimSpace("the chart "+chart.get("name")))...)
	}
	for _, field := range []string{"generators", "transformers", "replacements"} {
		if len(k.items(field)) > 0 {
			b.leaveOut(k, "its "+field)
		}
	}
	for _, generator := range k.items("configMapGenerator") {
		objects = b.generate(objects, generator)
	}
	for _, name := range k.items("components") {
		objects = b.include(objects, name)
	}
	objects = withOneArgoCDConfigMap(objects, b.isPartial)
	for _, entry := range k.items("patchesStrategicMerge", "patches") {
		objects = b.patch(objects, entry)
	}
	for _, o := range objects {
		o.transform(k)
	}
	for _, entry := range k.items("patchesJson6902") {
		objects = b.patch(objects, entry)
	}
	return objects
}

// include adds the objects of a file, or applies the kustomization of a directory.
func (b *build) include(objects []*object, name cursor) []*object {
	path := kustomizationIn(filepath.Join(filepath.Dir(name.doc.File), name.text()))
	if !b.isLocal || path == "" {
		return append(objects, b.visitResources(b.documents(b.openBeside(name, name.text())))...)
	}
	if slices.Contains(b.within, realPath(path)) {
		b.fail(fmt.Errorf("%s: %s includes itself", name.written().key, path))
		return objects
	}
	b.within = append(b.within, realPath(path))
	for _, k := range b.documents(b.read(path)) {
		objects = b.kustomize(objects, k)
	}
	b.within = b.within[:len(b.within)-1]
	return objects
}

func (b *build) visitResources(resources []cursor) (objects []*object) {
	for _, c := range resources {
		if strings.HasSuffix(c.get("kind"), "List") {
			objects = append(objects, b.visitResources(c.items("items"))...)
			continue
		}
		group, version := resid.ParseGroupVersion(c.get("apiVersion"))
		o := newObject(resid.Gvk{Group: group, Version: version, Kind: c.get("kind")}, c.at("metadata"))
		if !o.isArgoCDConfigMap() {
			o.owner = &c
		}
		b.visit(c, scope{owner: cmp.Or(o.owner, b.in.owner)})
		objects = append(objects, o)
	}
	return objects
}

// openBeside reads a file that a kustomization names. As in Kustomize, it must be in or below the kustomization's
// directory, unless the user named it too. Anything else, such as a URL, is left out, and gives a file with no name.
func (b *build) openBeside(k cursor, name string) input.File {
	dir := filepath.Dir(k.doc.File)
	if path := filepath.Join(dir, name); b.isLocal && (b.index(path) >= 0 || isFileBelow(dir, path)) {
		return b.read(path)
	}
	b.leaveOut(k, name)
	return input.File{}
}

func (b *build) read(path string) input.File {
	if len(b.errs) > 0 {
		return input.File{}
	}
	file, err := b.open(path)
	b.fail(err)
	return file
}

func (b *build) documents(file input.File) []cursor {
	tops, err := documents(file)
	b.fail(err)
	return tops
}

func (b *build) leaveOut(k cursor, names ...string) {
	for _, name := range names {
		if len(b.within) > 0 {
			name += " (in " + k.doc.File + ")"
		}
		b.unread[b.in.owner], b.isPartial = append(b.unread[b.in.owner], name), true
	}
}

// generate adds the part that an entry of configMapGenerator is, if it is for argocd-cm.
func (b *build) generate(objects []*object, generator cursor) []*object {
	o, behavior := newObject(configMapKind, generator), generator.get("behavior")
	// An overlay may call it by the name that its base gave it.
	if !slices.ContainsFunc(append(objects, o), func(other *object) bool { return other.isArgoCDConfigMap() && other.wasCalled(generator.get("name")) }) {
		return objects
	}
	p := part{shape: shapeConfigMap, home: generator, object: map[string]any{}, clears: behavior == "replace"}
	for _, literal := range generator.items("literals") {
		name, value, _ := strings.Cut(literal.text(), "=")
		if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
			value = value[1:last]
		}
		p.entries = append(p.entries, entry{name, value, literal.written()})
	}
	for _, source := range generator.items("files") {
		name, path, isNamed := strings.Cut(source.text(), "=")
		if !isNamed {
			name, path = filepath.Base(name), name
		}
		if file := b.openBeside(source, path); file.Name != "" {
			p.entries = append(p.entries, entry{name, file.Text, written{key: source.written().key, text: Place{File: file.Name, Line: 1}}})
		}
	}
	for _, source := range generator.items("envs") {
		file := b.openBeside(source, source.text())
		for i, line := range strings.Split(file.Text, "\n") {
			if name, value, _ := strings.Cut(strings.TrimLeft(line, " \t"), "="); name != "" && name[0] != '#' {
				p.entries = append(p.entries, entry{name, value, written{key: Place{File: file.Name, Line: i + 1}}})
			}
		}
	}
	b.add(b.in, rankNamed, p)
	if behavior == "merge" || behavior == "replace" {
		return objects
	}
	o.relabel(generator.at("options", "labels"), generator.at("options", "annotations"))
	return append(objects, o)
}
