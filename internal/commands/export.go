package commands

import (
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/client-go/discovery"

	"argocd-health/internal/export"
	"argocd-health/internal/export/pack"
	"argocd-health/internal/judge"
)

func newExportCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE...]",
		Short: "Write an argocd-cm with which stock Argo CD picks the same checks",
		Long: `With --pack, print your settings with the scripts that make stock Argo CD give the patched build's verdicts: those
that it corrects or adds, with the grace and the stale guard, and the ranking of your wildcard keys. It needs no FILE,
but finds Crossplane's composites in one. Exporting the result again replaces the pack, and keeps your edits.

Without --pack, print argocd-cm with an exact key for each kind that a wildcard key judges, so that stock has nothing
left to choose by chance. Other settings are kept, and so is the shape: Helm values, an ArgoCD resource or a patch.

The kinds are those of the resources in each FILE, and those that its CRDs and Crossplane XRDs define. They are the
cluster's with --load-cluster-kinds, or with --load-cluster-settings and no FILE. Keep your own argocd-cm as the
source, and export again when it or the kinds change.`,
		Example: `  argocd-health export --pack --argocd-cm-path values.yaml > new-values.yaml

  # Only exact keys, for the kinds that you have
  kubectl get crds -o yaml | argocd-health export - --argocd-cm-path argocd-cm.yaml > stock-argocd-cm.yaml

  # Also bring the Crossplane and OLM scripts to stock
  argocd-health export --load-cluster-kinds --argocd-cm-path argocd-cm.yaml --with-scripts crossplane,olm

  # On the patched build, give some kinds their stock verdicts back
  argocd-health export bucket.yaml --argocd-cm-path argocd-cm.yaml --with-scripts stock`,
	}
	withPack := cmd.Flags().Bool("pack", false, "Add all that stock needs to give the patched build's verdicts")
	groups := cmd.Flags().StringSlice("groups", nil, "Narrow the pack's scripts to these API groups and their subgroups, until an export names others, or "+export.AllGroups)
	clusterKinds := cmd.Flags().Bool("load-cluster-kinds", false, "Add every kind that the cluster serves")
	scripts := (&choices[string]{allowed: append(slices.Sorted(maps.Keys(export.ScriptSets)), export.StockScripts)}).
		register(cmd, "with-scripts", "", "Built-in scripts to bring to stock, or stock's to bring to the patched build")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		discover := *clusterKinds || source.fromCluster && len(paths) == 0
		if len(paths) == 0 && !discover && !*withPack {
			return usageError(cmd, errors.New("pass --pack, name files of CRDs or resources, or pass --load-cluster-kinds"))
		}
		if *withPack && len(scripts.chosen) > 0 {
			return usageError(cmd, errors.New("--pack has its own scripts; narrow them with --groups, not --with-scripts"))
		}
		if cmd.Flags().Changed("groups") && (!*withPack || len(*groups) == 0) {
			return usageError(cmd, errors.New("--groups needs --pack, and at least one group"))
		}
		if scripts.has(export.StockScripts) && slices.ContainsFunc(scripts.chosen, func(set string) bool { return set != export.StockScripts }) {
			return usageError(cmd, errors.New("--with-scripts takes stock's scripts or the patched build's, not both"))
		}
		source.merge = export.FromFiles
		parsed, err := source.load(cmd.Context(), paths, judge.Patched)
		if err != nil {
			return err
		}
		inUse := export.InUse{}
		if err := s.resources().Each(paths, inUse.Add); err != nil {
			return err
		}
		if discover {
			if err := discoverKinds(s, source, inUse); err != nil {
				return err
			}
		}

		var result *export.Result
		if *withPack {
			result, err = export.Pack(cmd.Context(), parsed, inUse, *groups)
		} else {
			result, err = export.Run(cmd.Context(), parsed, inUse, scripts.chosen)
		}
		if err != nil {
			return err
		}
		if _, err := s.out.WriteString(result.YAML); err != nil {
			return err
		}
		if *withPack {
			s.notef("The pack %s has %s.", pack.Version(), count(result.Pinned, "key"))
		} else {
			s.notef("Added %s for %s.", count(result.Pinned, "exact key"), count(len(inUse), "kind"))
		}
		if !source.isSet() {
			s.warnf("no settings were given, so merge this into your argocd-cm and do not replace it")
		}
		for _, warning := range result.Warnings {
			s.warnf("%s", warning)
		}
		if result.TooLarge {
			return errFailed
		}
		return nil
	}
	return cmd
}

func discoverKinds(s *streams, source *settingsSource, inUse export.InUse) error {
	client, err := source.client()
	if err != nil {
		return err
	}
	err = inUse.Discover(client.Discovery())
	// A metrics server that is down is no reason to give up.
	if partial, ok := errors.AsType[*discovery.ErrGroupDiscoveryFailed](err); ok {
		s.warnf("some kinds are left out: %v", partial)
		return nil
	}
	return err
}
