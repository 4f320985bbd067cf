package settings

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/resid"

	"github.com/argoproj/argo-cd/v3/common"
)

var (
	configMapKind = resid.Gvk{Version: "v1", Kind: "ConfigMap"}
	// mayBeRenamed matches argocd-cm with any prefix and suffix.
	mayBeRenamed = regexp.MustCompile(`\b` + common.ArgoCDConfigMapName + `\b`)
	// installedLabels are those of argocd-cm in Argo CD's manifests.
	installedLabels = labels.Merge(labels.Set{"app.kubernetes.io/name": common.ArgoCDConfigMapName}, PartOf)
)

// patches visits an entry of a list of patches: a patch, its text or its path, alone or beside a target. It returns each
// patch inline and with a target, since Kustomize refuses one that has none if its object was left out.
func (b *kustomizer) patches(entry cursor) (copied []types.Patch) {
	source, path := entry, entry.get("path")
	if entry.has("patch") {
		source = entry.at("patch")
	} else if !strings.ContainsAny(entry.text(), "\n{") {
		path += entry.text()
	}
	patches := []cursor{source}
	if path != "" {
		patches = b.documents(b.openBeside(entry, path))
	} else if source.text() != "" {
		patches = b.inner(source)
	}
	for _, patch := range patches {
		target := &types.Selector{ResId: resid.NewResId(resid.Gvk{Kind: patch.get("kind")}, patch.get("metadata", "name"))}
		if given := entry.at("target"); given.value != nil {
			target = &types.Selector{}
			if err := json.Unmarshal([]byte(asJSON(given.value)), target); err != nil {
				b.fail(fmt.Errorf("%s: the target is not valid: %s", given.written().key, cause(err)))
			}
		}
		copied = append(copied, types.Patch{Target: target, Patch: asJSON(patch.value)})

		in := b.in
		if in.target = "another " + target.Name; selectsInstalled(target) {
			in.target = common.ArgoCDConfigMapName
		} else if !entry.has("target") && hasCustomizations(patch.at("data")) && !otherSettings.MatchString(target.Name) && b.holders[target.Name] == nil {
			// Kustomize would refuse a misspelt name, but the copy's target only selects nothing.
			b.leaveOut(entry, patchOfAnother(patch))
		}
		// A patch of every ConfigMap's labels, say, is no layer of the settings.
		if patch.has("data") || worthParsing.MatchString(patch.doc.Text) && (patch.get("kind") != "ConfigMap" || target.Name != "") {
			b.visit(patch, in)
		}
	}
	return copied
}

func patchOfAnother(patch cursor) string {
	return "the patch in " + patch.doc.File + " whose target is not " + common.ArgoCDConfigMapName
}

// selectsInstalled reports whether a target stands for the argocd-cm of Argo CD's manifests.
func selectsInstalled(target *types.Selector) bool {
	patterns, err := types.NewSelectorRegex(target)
	byLabel, labelErr := labels.Parse(target.LabelSelector)
	return err == nil && labelErr == nil && patterns.MatchGvk(configMapKind) && byLabel.Matches(installedLabels) &&
		(patterns.MatchName(common.ArgoCDConfigMapName) || mayBeRenamed.MatchString(target.Name))
}

// applyLast adds patches that come after a kustomization's prefix and labels, as those of patchesJson6902 do.
func applyLast(k *types.Kustomization, patches ...types.Patch) {
	for _, patch := range patches {
		k.Transformers = append(k.Transformers, asJSON(map[string]any{
			"apiVersion": "builtin", "kind": "PatchTransformer", "metadata": types.ObjectMeta{Name: fmt.Sprint("patch", len(k.Transformers))},
			"target": patch.Target, "patch": patch.Patch,
		}))
	}
}
