package commands

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/argoproj/argo-cd/v3/common"
)

func newRootCommand(s *streams) *cobra.Command {
	root := &cobra.Command{
		Use:   "argocd-health",
		Short: "Check, explain, lint and test Argo CD health rules",
		Long: `Check, explain, lint and test Argo CD health rules before they reach a cluster.

It runs the patched controller's own matcher, Lua runtime and built-in checks, or with --target stock those of stock
Argo CD. On your PATH, it is also "argocd health".
It exits with 0 if all is well, 1 if a resource, a rule or a test is not, and 2 on bad input.`,
		Example: `  # See what switching to the patched build will change
  argocd-health diff --apps -n argocd

  # Find out why an Application is not Healthy
  argocd-health app shop -n argocd

  # Judge live resources by the rules in a file
  kubectl get buckets -o yaml --show-managed-fields | argocd-health check - --argocd-cm-path argocd-cm.yaml

  # Find out why an override does nothing
  argocd-health explain apps/Deployment --load-cluster-settings -n argocd

  # In CI
  argocd-health lint --strict --argocd-cm-path argocd-cm.yaml
  argocd-health test tests/ --argocd-cm-path argocd-cm.yaml`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		// Errors are printed on one line, and Cobra's own for an unknown command has several.
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("unknown command %q; did you mean %q?", args[0], similar[0])
			}
			return usageError(cmd, fmt.Errorf("unknown command %q", args[0]))
		},
		SuggestionsMinimumDistance: 2,
		RunE:                       func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetOut(s.out)
	root.SetFlagErrorFunc(usageError)

	source := newSettingsSource(root, s)
	root.AddCommand(
		newCheckCommand(s, source),
		newDiffCommand(s, source),
		newAppCommand(s, source),
		newExplainCommand(s, source),
		newLintCommand(s, source),
		newTestCommand(s, source),
		newExportCommand(s, source),
		&cobra.Command{
			Use:   "version",
			Short: "Print the version of Argo CD and of the patches",
			Args:  cobra.NoArgs,
			Run:   func(*cobra.Command, []string) { fmt.Fprintln(s.out, root.Name(), "version", root.Version) },
		},
	)
	return root
}

// version is the one that the Makefile stamps. A plain go build stamps none, and knows only which Argo CD it linked.
func version() string {
	stamped := common.GetVersion()
	if info, ok := debug.ReadBuildInfo(); ok && stamped.ExtraBuildInfo == "" {
		for _, module := range info.Deps {
			if module.Path == "github.com/argoproj/argo-cd/v3" {
				return module.Version + "+unknown"
			}
		}
	}
	return stamped.Version
}

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// needs requires at least one argument.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageError(cmd, fmt.Errorf("name %s", what))
		}
		return nil
	}
}
