package commands

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/neighbours"
	"argocd-health/internal/output"
	"argocd-health/internal/stock"
)

// kindArgument is GROUP/KIND or a bare KIND. A version, as copied from a manifest, is accepted and ignored.
var kindArgument = regexp.MustCompile(`^(?:([a-z0-9][a-z0-9.-]*)/)??(?:v\d+(?:(?:alpha|beta)\d+)?/)?([A-Za-z][A-Za-z0-9-]*)$`)

// resourceArgument is PLURAL.GROUP, the name of a CRD, or KIND.GROUP, as kubectl's errors have it.
var resourceArgument = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*(\.[a-z0-9-]+)+$`)

// explained is an item of what `explain -o json` prints.
type explained struct {
	kindReport
	// resource and Verdict are nil for a kind.
	resource *unstructured.Unstructured
	Verdict  *judge.Verdict `json:"verdict,omitempty"`
}

func newExplainCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain (GROUP/KIND | FILE)...",
		Short: "Show which check judges a kind, and why each other loses",
		Long: `List every check that matches, in order, with the winner and why each other lost. It also says what an override hides,
and points at keys that nearly match.

A kind in the core group is written alone. The name of a CRD, such as certificates.cert-manager.io, stands for its kind
if a built-in check or a key names that. Given resources, it also runs the winner, and can tell a Crossplane composite.`,
		Example: `  argocd-health explain s3.aws.upbound.io/Bucket --argocd-cm-path argocd-cm.yaml
  argocd-health explain Pod --load-cluster-settings -n argocd
  kubectl get xdatabase orders -o yaml --show-managed-fields | argocd-health explain -`,
		Args:              needs(`a GROUP/KIND, a file, or "-" for standard input`),
		ValidArgsFunction: completeKinds,
	}
	s.addOutputFlag(cmd)
	target := targetFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		parsed, err := source.load(cmd.Context(), args, target())
		if err != nil {
			return err
		}
		j := target().New(parsed)
		report := kindReporter(parsed, j)
		all := []explained{}
		var objs []*unstructured.Unstructured
		for _, arg := range args {
			gk, ok := asKind(arg)
			if !ok && isResourceName(arg) {
				if gk, ok = keys.KindOfResource(arg, slices.Sorted(maps.Keys(parsed.Keys))); !ok {
					return fmt.Errorf("%s: no such file, and no built-in check or key names a kind of that plural; write GROUP/KIND", arg)
				}
			}
			if ok {
				all = append(all, explained{kindReport: report(keys.NewResource(gk))})
				continue
			}
			err := s.resources().Each([]string{arg}, func(obj *unstructured.Unstructured) {
				all, objs = append(all, explained{kindReport: report(obj), resource: obj}), append(objs, obj)
			})
			if err != nil {
				return err
			}
		}
		among := j.Among(neighbours.In(objs))
		for i, e := range all {
			if e.resource != nil {
				all[i].Verdict = new(among.Verdict(e.resource))
			}
		}

		return s.finish(map[string][]explained{"explanations": all}, func() {
			for i, e := range all {
				if i > 0 {
					fmt.Fprintln(s.out)
				}
				printExplained(s, e)
			}
		}, false)
	}
	return cmd
}

// asKind reports whether an argument is a kind and not a path.
//
// What exists on disk is a path, except a directory such as apps/Deployment: scripts are kept in those. What does not
// exist is a kind if it has a capital, a group with a dot, or a near miss. Otherwise it is a mistyped path.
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
	_, isNear := keys.NearMissOfKnown(keys.Name(gk))
	return gk, isCapitalized || isNear || strings.Contains(gk.Group, ".")
}

// isResourceName reports whether an argument is the name of a CRD, and not a path or a mistyped one.
func isResourceName(arg string) bool {
	_, err := os.Stat(arg)
	return err != nil && resourceArgument.MatchString(arg) && !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(arg))
}

// completeKinds leaves the shell to complete files when no kind fits.
func completeKinds(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var names []cobra.Completion
	for _, gk := range keys.KnownKinds() {
		if name := keys.Name(gk); typed != "" && strings.HasPrefix(name, typed) {
			names = append(names, name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}

func printExplained(s *streams, e explained) {
	subject := keys.Name(schema.GroupKind{Group: e.Group, Kind: e.Kind})
	if e.Verdict != nil {
		subject = strings.TrimSpace(subject + " " + qualifiedName(e.Verdict.Resource))
	}
	switch {
	case e.Winner == "":
		output.Linef(s.out, "%s has no check, so it has no health", subject)
	case e.ByChance:
		output.Linef(s.out, "%s is judged by one of several wildcard overrides, which stock picks by chance each time", subject)
	default:
		output.Linef(s.out, "%s is judged by %s", subject, e.Winner)
	}

	var rows [][]string
	for i, c := range e.Candidates {
		outcome := s.palette.Paint(output.Green, "wins")
		if e.ByChance && (c.Lost == "" || c.Lost == stock.ByChance) {
			outcome = s.palette.Paint(output.Yellow, "may win")
		} else if c.Lost != "" {
			outcome = s.palette.Paint(output.Plain, "lost: "+string(c.Lost))
		}
		rows = append(rows, []string{"  " + strconv.Itoa(i+1) + ".", output.Safe(c.Check), outcome, output.Safe(c.Where)})
	}
	output.WriteTable(s.out, rows)
	for _, note := range e.Notes {
		output.Linef(s.out, "%s", note)
	}
	if e.Verdict != nil && e.Winner != "" {
		for _, h := range e.Verdict.Possible() {
			printVerdict(s, h, len(e.Verdict.Alternatives) > 0)
		}
	}
}

func printVerdict(s *streams, h judge.Health, nameCheck bool) {
	heading := "Verdict: "
	if nameCheck {
		heading = "Verdict of " + output.Safe(cmp.Or(h.Declined, h.Check)) + ": "
	}
	switch {
	case h.Status == "" && !h.Blank && nameCheck:
		fmt.Fprintln(s.out, heading+"no health")
		return
	case h.Status == "" && !h.Blank:
		fmt.Fprintln(s.out, "The check returned nil, so this resource has no health.")
		return
	case h.Cause != nil:
		output.Linef(s.out, "The check said Progressing, but it owns a resource that has been Degraded for the whole grace.")
	case h.Stale != "":
		output.Linef(s.out, "The script said %s, but the status is about an older spec, so the stale guard decided.", h.Stale)
	case !h.Expires.IsZero():
		output.Linef(s.out, "A failure that may pass by itself has a grace until %s.", h.Expires.Format(time.RFC3339))
	case h.Declined != "":
		output.Linef(s.out, "The script returned nil, and handed over to the %s.", h.Check)
	}
	fmt.Fprintln(s.out, strings.TrimSuffix(heading+s.paintStatuses(h.Status)+": "+output.Safe(remark(h)), ": "))
}
