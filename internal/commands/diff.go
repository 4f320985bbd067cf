package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/judge"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
)

const flagOldPath = "old-" + flagPath

// diffReport is what `diff -o json` prints.
type diffReport struct {
	Changes      []judge.Change `json:"changes"`
	Applications []appDiff      `json:"applications,omitempty"`
	// compared counts the resources.
	compared int
	// changedApps and unreadApps count the Applications that will change, and those that were not read in full.
	changedApps, unreadApps int
}

type appDiff struct {
	judge.ApplicationDiff
	NotRead []string `json:"notRead"`
}

func newDiffCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff (FILE... | --apps [NAME...])",
		Short: "Show what switching from stock, or an edit of argocd-cm, will change",
		Long: `List each resource whose status differs between stock Argo CD and the patched build. Where stock picks a check by
chance, it shows every verdict that stock could give. With --old-argocd-cm-path it compares two settings on the patched
build instead.

With --apps it reads live Applications, all in the namespace unless some are named, and the cluster's settings unless
--argocd-cm-path is given. It adds each one's health, and the sync waves that will pass, wait or fail where they did
not. It changes nothing. It exits with 1 if anything changes, or could not be read.`,
		Example: `  # Before you switch
  argocd-health diff --apps -n argocd

  # Resources in files
  argocd-health diff resources/ --argocd-cm-path argocd-cm.yaml

  # For a pull request that edits argocd-cm
  git show main:argocd-cm.yaml | argocd-health diff --apps -n argocd --old-argocd-cm-path - --argocd-cm-path argocd-cm.yaml`,
	}
	s.addOutputFlag(cmd)
	apps := newAppSource(cmd, source)
	ofApps := cmd.Flags().Bool("apps", false, "Compare the live resources of Applications")
	cmd.Flags().BoolVarP(&apps.allNamespaces, "all-namespaces", "A", false, "With --apps, take the Applications of every namespace")
	oldPaths := cmd.Flags().StringArray(flagOldPath, nil, "Compare with these settings on the patched build, in place of stock")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source.fromCluster = source.fromCluster || *ofApps
		switch {
		case !*ofApps && len(args) == 0:
			return usageError(cmd, errors.New(`name a file, a directory, or "-" for standard input; or pass --apps`))
		case len(*oldPaths) > 0 && !source.isSet():
			return usageError(cmd, fmt.Errorf("name the new settings too, with --%s or --%s", flagPath, flagCluster))
		case slices.Contains(*oldPaths, ""):
			return fmt.Errorf("--%s is empty", flagOldPath)
		}
		parsed, err := source.load(cmd.Context(), slices.Concat(args, *oldPaths), judge.Patched)
		if err != nil {
			return err
		}
		diff, sides := judge.Diff{Before: judge.Stock.New(parsed), After: judge.Patched.New(parsed)}, [2]string{"stock", "patched"}
		if len(*oldPaths) > 0 {
			old, err := source.files(*oldPaths...).load(cmd.Context(), args, judge.Patched)
			if errors.Is(err, settings.ErrNotFound) {
				s.notef("note: the old settings count as empty: %v", err)
				old = settings.Of(nil)
			} else if err != nil {
				return err
			}
			diff.Before, sides = judge.Patched.New(old), [2]string{"old", "new"}
		}

		report := diffReport{Changes: []judge.Change{}}
		if *ofApps {
			err = report.addApplications(cmd.Context(), apps, args, diff)
		} else {
			err = s.eachResource(args, "diff --apps", func(obj *unstructured.Unstructured) {
				report.compared++
				if change, ok := diff.Resource(obj); ok {
					report.Changes = append(report.Changes, change)
				}
			})
		}
		if err != nil {
			return err
		}
		found := len(report.Changes)+report.changedApps+report.unreadApps > 0
		return s.finish(report, func() { printDiff(s, report, sides) }, found)
	}
	return cmd
}

func (r *diffReport) addApplications(ctx context.Context, source *appSource, names []string, diff judge.Diff) error {
	apps, err := source.read(ctx, names)
	defer output.ShowStatusf("")
	for i, app := range apps {
		output.ShowStatusf("Judged %d of %s", i, count(len(apps), "Application"))
		d := appDiff{diff.Application(app), notRead(app)}
		r.Applications, r.Changes = append(r.Applications, d), append(r.Changes, d.Changes...)
		r.changedApps += min(1, len(d.Changes)+len(d.Waves))
		r.unreadApps += min(1, len(d.NotRead))
		for _, resource := range app.Resources {
			if resource.Live != nil {
				r.compared++
			}
		}
	}
	return err
}

func printDiff(s *streams, report diffReport, sides [2]string) {
	if report.Applications == nil {
		printChanges(s, report.Changes, sides)
	}
	for _, app := range report.Applications {
		if len(app.Changes)+len(app.Waves)+len(app.NotRead) > 0 {
			printAppDiff(s, app, sides)
		}
	}
	fmt.Fprintf(s.out, "%d of %s will change", len(report.Changes), count(report.compared, "resource"))
	if report.Applications != nil {
		fmt.Fprintf(s.out, ", in %d of %s", report.changedApps, count(len(report.Applications), "Application"))
	}
	if report.unreadApps > 0 {
		fmt.Fprintf(s.out, "; %d could not be read in full", report.unreadApps)
	}
	fmt.Fprintln(s.out, ".")
}

func printAppDiff(s *streams, app appDiff, sides [2]string) {
	change := "stays " + s.paintStatuses(app.After)
	if len(app.NotRead) > 0 {
		change = s.paintStatuses(app.After) + ", as it was not read in full"
	} else if len(app.Before) > 1 || app.Before[0] != app.After {
		change = s.paintStatuses(app.Before...) + " -> " + s.paintStatuses(app.After)
	}
	fmt.Fprintf(s.out, "Application %s: %s\n", output.Safe(app.Namespace+"/"+app.Name), change)
	for _, reason := range app.NotRead {
		output.Linef(s.out, "Not read: %s", reason)
	}
	for _, wave := range app.Waves {
		var names []string
		for _, r := range wave.Resources {
			names = append(names, kindName(r)+" "+qualifiedName(r))
		}
		line := fmt.Sprintf("Sync wave %d: %s -> %s, because of %s", wave.Wave, join(wave.Before, " or "), wave.After, output.List(names))
		output.Linef(s.out, "%s", strings.TrimSuffix(line, ", because of "))
	}
	if printChanges(s, app.Changes, sides); len(app.Changes) == 0 {
		fmt.Fprintln(s.out)
	}
}

func printChanges(s *streams, changes []judge.Change, sides [2]string) {
	if len(changes) == 0 {
		return
	}
	rows := [][]string{{"KIND", "NAME", "ON", s.palette.Paint(output.Plain, "STATUS"), "CHECK", "MESSAGE"}}
	for _, change := range changes {
		rows = append(rows, s.healthRows(append(nameCells(change.Resource), sides[0]), change.Before...)...)
		rows = append(rows, s.healthRows([]string{"", "", sides[1]}, change.After)...)
	}
	output.WriteTable(s.out, rows)
	fmt.Fprintln(s.out)
}
