package cli

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/explain"
	"argocd-health/internal/kinds"
	"argocd-health/internal/nearmiss"
	"argocd-health/internal/terminal"
	"argocd-health/internal/verdict"
	"argocd-health/util/lua/healthcheck"
)

// kindArgument is GROUP/KIND or a bare KIND. A version is let through, as it is in every manifest.
var kindArgument = regexp.MustCompile(`^(?:([a-z0-9][a-z0-9.-]*)/)??(?:v\d+(?:(?:alpha|beta)\d+)?/)?([A-Za-z][A-Za-z0-9-]*)$`)

// explained is an item of what `explain -o json` prints.
type explained struct {
	explain.Report
	// Verdict is there for a resource, and not for a kind.
	Verdict *verdict.Verdict `json:"verdict,omitempty"`
}

func newExplainCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain (GROUP/KIND | FILE)...",
		Short: "Show which check judges a kind, and why each other loses",
		Long: `List every check that matches, in order, with the winner and why each other lost. It also says what an override hides,
and points at keys that nearly match.

A kind in the core group is written alone. Given resources, it also runs the winner, and can tell a Crossplane composite.`,
		Example: `  argocd-health explain s3.aws.upbound.io/Bucket --argocd-cm-path argocd-cm.yaml
  argocd-health explain Pod --load-cluster-settings -n argocd
  kubectl get xdatabase orders -o yaml | argocd-health explain -`,
		Args:              needs(`a GROUP/KIND, a file, or "-" for standard input`),
		ValidArgsFunction: completeKinds,
	}
	wantsJSON := outputFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		settings, err := source.load(cmd.Context(), args)
		if err != nil {
			return err
		}
		checks := healthcheck.For(settings.Overrides)
		explainer := explain.New(settings, checks)
		all := []explained{}
		for _, arg := range args {
			if gk, ok := asKind(arg); ok {
				all = append(all, explained{Report: explainer.For(kinds.New(gk))})
				continue
			}
			err := s.resources().Each([]string{arg}, func(obj *unstructured.Unstructured) {
				all = append(all, explained{Report: explainer.For(obj), Verdict: new(verdict.New(obj, checks.Judge(obj)))})
			})
			if err != nil {
				return err
			}
		}

		if wantsJSON() {
			return terminal.WriteJSON(s.out, map[string][]explained{"explanations": all})
		}
		for i, e := range all {
			if i > 0 {
				fmt.Fprintln(s.out)
			}
			printExplained(s, e)
		}
		return nil
	}
	return cmd
}

// asKind tells a kind from a path. Scripts are kept in directories named GROUP/KIND, so such a directory is no path,
// and a name in lower case is a mistyped path unless it has a custom group or is close to a known kind.
func asKind(arg string) (schema.GroupKind, bool) {
	parts := kindArgument.FindStringSubmatch(arg)
	if parts == nil {
		return schema.GroupKind{}, false
	}
	gk := schema.GroupKind{Group: parts[1], Kind: parts[2]}
	isCapitalized := gk.Kind[:1] != strings.ToLower(gk.Kind[:1])
	if info, err := os.Stat(arg); err == nil {
		return gk, info.IsDir() && isCapitalized
	}
	_, isNear := nearmiss.OfKnown(kinds.Name(gk))
	return gk, isCapitalized || isNear || strings.Contains(gk.Group, ".")
}

// completeKinds leaves the shell to complete files when no kind fits.
func completeKinds(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, gk := range kinds.Known() {
		if name := kinds.Name(gk); typed != "" && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func printExplained(s *streams, e explained) {
	subject := kinds.Name(schema.GroupKind{Group: e.Group, Kind: e.Kind})
	if e.Verdict != nil {
		subject = strings.TrimSpace(subject + " " + qualifiedName(*e.Verdict))
	}
	if e.Winner == "" {
		terminal.Linef(s.out, "%s has no check, so it has no health", subject)
	} else {
		terminal.Linef(s.out, "%s is judged by %s", subject, e.Winner)
	}

	var rows [][]string
	for i, candidate := range e.Candidates {
		outcome := s.palette.Paint(terminal.Green, "wins")
		if candidate.Lost != "" {
			outcome = s.palette.Paint(terminal.Plain, "lost: "+string(candidate.Lost))
		}
		rows = append(rows, []string{"  " + strconv.Itoa(i+1) + ".", terminal.Safe(candidate.Check), outcome, terminal.Safe(candidate.Where)})
	}
	terminal.WriteTable(s.out, rows)
	for _, note := range e.Notes {
		terminal.Linef(s.out, "%s", note)
	}
	if e.Verdict != nil && e.Winner != "" {
		printVerdict(s, *e.Verdict)
	}
}

func printVerdict(s *streams, v verdict.Verdict) {
	if v.Status == "" {
		fmt.Fprintln(s.out, "The check returned nil, so this resource has no health.")
		return
	}
	if v.Declined != "" {
		terminal.Linef(s.out, "The script returned nil, and handed over to the %s.", v.Check)
	}
	fmt.Fprintln(s.out, strings.TrimSuffix("Verdict: "+s.paintStatus(v.Status)+": "+terminal.Safe(remark(v)), ": "))
}
