package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"argocd-health/internal/input"
)

// kustomizationFields are those that can hold settings.
var kustomizationFields = []string{"patches", "patchesJson6902", "patchesStrategicMerge", "configMapGenerator", "helmCharts"}

// kustomizer visits the files of a kustomization, and copies it to memory for Kustomize to build. Kustomize fetches any
// path that is a URL, and has no switch for that. So the copy is written anew, and has no path but those made here.
type kustomizer struct {
	*search
	// in is the scope of the patches.
	in     scope
	memory filesys.FileSystem
	// isLocal says that it is a file of its own. One inside a resource, as Flux has, names files in some other place.
	isLocal bool
	// within are the bases and components that are being read.
	within []string
}

func isKustomization(c cursor) bool {
	return len(c.items(kustomizationFields...)) > 0 || len(c.path) == 0 && len(c.items("resources", "bases", "components")) > 0
}

func (s *search) newKustomizer(k cursor, in scope) *kustomizer {
	isLocal := len(k.path) == 0 && k.doc.outer == nil && in.owner == nil && realPath(k.doc.File) != ""
	in.owner = cmp.Or(in.owner, &owner{})
	return &kustomizer{search: s, in: in, memory: filesys.MakeFsInMemory(), isLocal: isLocal}
}

// copy visits what a kustomization names, in the order in which Kustomize applies it, and writes its files to dir.
func (b *kustomizer) copy(k cursor, dir string) *types.Kustomization {
	var given types.Kustomization
	text := []byte(asJSON(k.value))
	if err := given.Unmarshal(text); err != nil {
		// The rest is still read: another version of Kustomize may take it, and Flux has fields of its own.
		if _ = json.Unmarshal(text, &given); b.isLocal {
			b.leaveOut(k, "what Kustomize refuses ("+cause(err)+")")
		}
	}
	// The fields that rename and label objects name no file, and decide what later patches select.
	copied := &types.Kustomization{
		NamePrefix: given.NamePrefix, NameSuffix: given.NameSuffix, Namespace: given.Namespace, CommonAnnotations: given.CommonAnnotations,
		Labels:           append(given.Labels, types.Label{Pairs: given.CommonLabels}), //nolint:staticcheck // Kustomize would warn of the old field.
		GeneratorOptions: &types.GeneratorOptions{DisableNameSuffixHash: true},
	}

	for i, name := range k.items("resources", "bases") {
		copied.Resources = append(copied.Resources, b.include(name, path.Join(dir, strconv.Itoa(i)), types.KustomizationKind))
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
		if mayBeRenamed.MatchString(generator.get("name")) {
			copied.ConfigMapGenerator = append(copied.ConfigMapGenerator, b.generator(generator))
		}
	}
	for i, name := range k.items("components") {
		copied.Components = append(copied.Components, b.include(name, path.Join(dir, "component"+strconv.Itoa(i)), types.ComponentKind))
	}
	for _, entry := range k.items("patchesStrategicMerge", "patches") {
		copied.Patches = append(copied.Patches, b.patches(entry)...)
	}
	for _, entry := range k.items("patchesJson6902") {
		applyLast(copied, b.patches(entry)...)
	}
	return copied
}

// include copies a base, a component or a file of resources to dir, and returns the name by which to include that.
func (b *kustomizer) include(name cursor, dir, kind string) string {
	copied := &types.Kustomization{}
	switch found := kustomizationIn(filepath.Join(filepath.Dir(name.doc.File), name.text())); {
	case !b.isLocal || found == "":
		copied.Resources = b.copyResources(b.openBeside(name, name.text()), dir)
	case slices.Contains(b.within, realPath(found)):
		b.fail(fmt.Errorf("%s: %s includes itself", name.written().key, found))
	default:
		b.within = append(b.within, realPath(found))
		for _, k := range b.documents(b.read(found)) {
			copied = b.copy(k, dir)
		}
		b.within = b.within[:len(b.within)-1]
	}
	b.writeKustomization(dir, kind, copied)
	return path.Base(dir)
}

// copyResources visits the resources of a file, and copies to dir those that may hold settings. Any other could only slow
// the build, or fail it for want of what was left out.
func (b *kustomizer) copyResources(file input.File, dir string) (names []string) {
	collected := func() int { return len(b.candidates) + len(b.releases) + len(b.holders) }
	for i, resource := range b.documents(file) {
		before := collected()
		b.visit(resource, scope{})
		if collected() > before && worthParsing.MatchString(resource.doc.Text) {
			names = append(names, b.write(dir, strconv.Itoa(i), resource.value))
		}
	}
	return names
}

func (b *kustomizer) writeKustomization(dir, kind string, k *types.Kustomization) {
	// Without a name, Kustomize refuses one that has nothing left in it.
	k.Kind, k.MetaData = kind, &types.ObjectMeta{Name: "copy"}
	b.write(dir, "kustomization.yaml", k)
}

func (b *kustomizer) write(dir, name string, value any) string {
	if b.err == nil {
		b.fail(errors.Join(b.memory.MkdirAll(dir), b.memory.WriteFile(path.Join(dir, name), []byte(asJSON(value)))))
	}
	return name
}

// openBeside reads a file that a kustomization names. As in Kustomize, it must be in or below the kustomization's
// directory, unless the user named it too. Anything else, such as a URL, is left out, and gives a file with no name.
func (b *kustomizer) openBeside(k cursor, name string) input.File {
	dir := filepath.Dir(k.doc.File)
	if path := filepath.Join(dir, name); b.isLocal && (b.isGiven(path) || isFileBelow(dir, path)) {
		return b.read(path)
	}
	b.leaveOut(k, name)
	return input.File{}
}

func (b *kustomizer) leaveOut(k cursor, names ...string) {
	for _, name := range names {
		if len(b.within) > 0 {
			name += " (in " + k.doc.File + ")"
		}
		b.in.owner.unread = append(b.in.owner.unread, name)
	}
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value) // Decoded values always encode.
	return string(encoded)
}
