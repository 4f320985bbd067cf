package commands

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"argocd-health/internal/lint"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
)

// lintItem is an item of what `lint -o json` prints.
type lintItem struct {
	Severity settings.Severity `json:"severity"`
	settings.Finding
}

func newLintCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [FILE]",
		Short: "Find the health rules that will not work as meant",
		Long: `Print everything that is wrong with the health rules in argocd-cm, each with its key, its place and the remedy.
Sound settings print nothing. FILE is short for --argocd-cm-path FILE.

An error is a setting that Argo CD refuses or ignores, or a script that cannot run. A warning is a rule that works, but
hardly as meant. Each script is run on a resource with no status.`,
		Example: `  argocd-health lint --strict --argocd-cm-path argocd-cm.yaml
  helm template argocd argo/argo-cd -f values.yaml | argocd-health lint -
  argocd-health lint --load-cluster-settings -n argocd --ignore hides-built-in`,
		Args: cobra.MaximumNArgs(1),
	}
	wantsJSON := outputFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "Exit with 1 on warnings too")
	ignored := (&choices[settings.Rule]{allowed: settings.WarningRules}).register(cmd, "ignore", "", "Warnings to leave out")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if source.isSet() == (len(args) == 1) {
			return usageError(cmd, fmt.Errorf("name the settings once: as FILE, with --%s or with --%s", flagPath, flagCluster))
		}
		if len(args) == 1 {
			if err := source.flags.Set(flagPath, args[0]); err != nil {
				return err
			}
		}
		parsed, err := source.parse(cmd.Context())
		if err != nil {
			return err
		}
		s.scripts.muted.Store(true)
		items := []lintItem{}
		for _, f := range lint.Run(parsed) {
			if !ignored.has(f.Rule) {
				items = append(items, lintItem{Severity: f.Rule.Severity(), Finding: f})
			}
		}

		if wantsJSON() {
			err = output.WriteJSON(s.out, map[string][]lintItem{"findings": items})
		} else {
			printFindings(s, items)
		}
		if err == nil && slices.ContainsFunc(items, func(item lintItem) bool { return *strict || item.Severity == settings.SeverityError }) {
			return errFailed
		}
		return err
	}
	return cmd
}

func printFindings(s *streams, items []lintItem) {
	colors := map[settings.Severity]output.Color{settings.SeverityError: output.Red, settings.SeverityWarning: output.Yellow}
	for _, item := range items {
		fmt.Fprintf(s.out, "%s: %s: ", output.Safe(fmt.Sprint(item.Place)), s.palette.Paint(colors[item.Severity], string(item.Severity)))
		output.Linef(s.out, "%q: %s [%s]", item.Key, item.Problem, item.Rule)
		output.Linef(s.out, "    remedy: %s", item.Remedy)
	}
}
