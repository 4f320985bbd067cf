package commands

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"argocd-health/internal/input"
	"argocd-health/internal/lint"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
)

// maxRepeats is how many warnings of one rule the text shows.
const maxRepeats = 20

// lintItem is an item of what `lint -o json` prints.
type lintItem struct {
	Severity settings.Severity `json:"severity"`
	settings.Finding
}

func newLintCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lint [FILE...]",
		Short: "Find the health rules that will not work as meant",
		Long: `Print everything that is wrong with the health rules in argocd-cm, each with its key, its place and the remedy.
Sound settings print nothing. Each FILE is linted by itself, as a script if its name ends in .lua. To lint what several
files give together, name each with --argocd-cm-path.

An error is a setting that Argo CD refuses or ignores, or a script that cannot run. A warning is a rule that works, but
hardly as meant. Each script is run on made-up resources: a new one, and some with its conditions in either order.`,
		Example: `  argocd-health lint --strict --argocd-cm-path argocd-cm.yaml
  argocd-health lint health.lua
  helm template argocd argo/argo-cd -f values.yaml | argocd-health lint - --target stock
  argocd-health lint --load-cluster-settings -n argocd --ignore hides-built-in`,
	}
	s.addOutputFlag(cmd)
	target, useOpenLibs := targetFlag(cmd), openLibsFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "Exit with 1 on warnings too")
	ignored := (&choices[settings.Rule]{allowed: settings.WarningRules}).register(cmd, "ignore", "", "Warnings to leave out")

	lintSettings := func(source *settingsSource) ([]settings.Finding, error) {
		parsed, err := source.parse(cmd.Context(), target())
		if err != nil {
			return nil, err
		}
		return lint.Run(parsed, target()), nil
	}
	lintFile := func(path string) ([]settings.Finding, error) {
		if !strings.EqualFold(filepath.Ext(path), ".lua") {
			return lintSettings(source.files(path))
		}
		file, err := input.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if libraries := lint.Libraries(file.Text); len(libraries) > 0 && !cmd.Flags().Changed(flagOpenLibs) {
			s.notef("note: %s uses %s. %s", path, strings.Join(libraries, ", "), openLibsAdvice)
		}
		return lint.Script(file, *useOpenLibs, target()), nil
	}

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if source.isSet() == (len(paths) > 0) {
			return usageError(cmd, fmt.Errorf("name the settings once: as FILE, with --%s or with --%s", flagPath, flagCluster))
		}
		s.muteScripts()
		items := []lintItem{}
		var errs []error
		add := func(findings []settings.Finding, err error) {
			errs = append(errs, err)
			for _, f := range findings {
				f.Key, f.Problem, f.Remedy = output.Cut(f.Key), output.Cut(f.Problem), output.Cut(f.Remedy)
				switch {
				case ignored.has(f.Rule):
				case f.IsNote:
					s.notef("note: %s: %q: %s; %s", f.Place, f.Key, f.Problem, f.Remedy)
				default:
					items = append(items, lintItem{Severity: f.Rule.Severity(), Finding: f})
				}
			}
		}
		if source.isSet() {
			add(lintSettings(source))
		}
		for _, path := range paths {
			add(lintFile(path))
		}

		unread := errors.Join(errs...)
		if unread != nil && len(items) == 0 {
			return unread // An empty list of findings would say that all is well.
		}
		found := slices.ContainsFunc(items, func(item lintItem) bool { return *strict || item.Severity == settings.SeverityError })
		return cmp.Or(unread, s.finish(map[string][]lintItem{"findings": items}, func() { printFindings(s, items) }, found))
	}
	return cmd
}

func printFindings(s *streams, items []lintItem) {
	colors := map[settings.Severity]output.Color{settings.SeverityError: output.Red, settings.SeverityWarning: output.Yellow}
	counts := map[settings.Rule]int{}
	for _, item := range items {
		if counts[item.Rule]++; counts[item.Rule] > maxRepeats && item.Severity == settings.SeverityWarning {
			continue
		}
		fmt.Fprintf(s.out, "%s: %s: ", output.Safe(fmt.Sprint(item.Place)), s.palette.Paint(colors[item.Severity], string(item.Severity)))
		output.Linef(s.out, "%q: %s [%s]", item.Key, item.Problem, item.Rule)
		output.Linef(s.out, "    remedy: %s", item.Remedy)
	}
	for _, rule := range settings.WarningRules {
		if more := counts[rule] - maxRepeats; more > 0 {
			fmt.Fprintf(s.out, "%s [%s]; -o json lists them all\n", count(more, "more warning"), rule)
		}
	}
}
