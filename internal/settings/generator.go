package settings

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/argoproj/argo-cd/v3/common"
)

// generator visits an entry of configMapGenerator, and returns it with all its data as literals.
func (b *kustomizer) generator(generator cursor) types.ConfigMapArgs {
	behavior, unread := generator.get("behavior"), len(b.in.owner.unread)
	p := part{field: fieldData, home: generator, object: map[string]any{}, clears: behavior == "replace"}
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

	// One that makes the ConfigMap is a base, unless a patch may need what was left out of it.
	in, name := b.in, common.ArgoCDConfigMapName
	if behavior != "merge" && behavior != "replace" && len(b.in.owner.unread) == unread {
		in, name = scope{}, generator.get("name")
	}
	b.add(in, rankOf(name, p), p)
	copied := types.GeneratorArgs{Name: generator.get("name"), Namespace: generator.get("namespace"), Behavior: behavior}
	// These are only labels and annotations.
	_ = json.Unmarshal([]byte(asJSON(generator.fields()["options"])), &copied.Options)
	for _, e := range p.entries {
		copied.LiteralSources = append(copied.LiteralSources, fmt.Sprintf(`%s="%s"`, e.name, e.value))
	}
	return types.ConfigMapArgs{GeneratorArgs: copied}
}
