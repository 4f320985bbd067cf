package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"

	"argocd-health/internal/judge"
	"argocd-health/internal/live"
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
chance, it shows every verdict that stock could give. With --old-argocd-cm-path it compares two settings instead, on the
patched build or with --target stock.

With --apps it reads live Applications, all in the namespace unless some are named, and the cluster's settings unless
--argocd-cm-path is given. It adds each one's health, and the sync waves that will pass, wait or fail where they did
not. A child Application counts with the health that it will have. It changes nothing. It exits with 1 if anything
changes, or could not be read.`,
		Example: `  # Before you switch
  argocd-health diff --apps -n argocd

  # Resources in files
  argocd-health diff resources/ --argocd-cm-path argocd-cm.yaml

  # For a pull request that edits argocd-cm
  git show main:argocd-cm.yaml | argocd-health diff --apps -n argocd --old-argocd-cm-path - --argocd-cm-path argocd-cm.yaml

  # The same edit, if you stay on stock
  argocd-health diff resources/ --target stock --old-argocd-cm-path old.yaml --argocd-cm-path argocd-cm.yaml`,
	}
	s.addOutputFlag(cmd)
	target, apps := targetFlag(cmd), newAppSource(cmd, source)
	ofApps := cmd.Flags().Bool("apps", false, "Compare the live resources of Applications")
	oldPaths := cmd.Flags().StringArray(flagOldPath, nil, "Compare with these settings on the same build, in place of stock")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source.fromCluster = source.fromCluster || *ofApps
		switch {
		case !*ofApps && len(args) == 0:
			return usageError(cmd, errors.New(`name a file, a directory, or "-" for standard input; or pass --apps`))
		case len(*oldPaths) > 0 && !source.isSet():
			return usageError(cmd, fmt.Errorf("name the new settings too, with --%s or --%s", flagPath, flagCluster))
		case len(*oldPaths) == 0 && target() == judge.Stock:
			return usageError(cmd, fmt.Errorf("--target stock compares two settings; name the old ones with --%s", flagOldPath))
		case slices.Contains(*oldPaths, ""):
			return fmt.Errorf("--%s is empty", flagOldPath)
		}
		parsed, err := source.load(cmd.Context(), slices.Concat(args, *oldPaths), target())
		if err != nil {
			return err
		}
		diff, sides := judge.Diff{Before: judge.Stock.New(parsed), After: target().New(parsed)}, [2]string{"stock", "patched"}
		if len(*oldPaths) > 0 {
			old, err := source.files(*oldPaths...).load(cmd.Context(), args, target())
			if errors.Is(err, settings.ErrNotFound) {
				s.notef("note: the old settings count as empty: %v", err)
				old = settings.Of(nil)
			} else if err != nil {
				return err
			}
			diff.Before, sides = target().New(old), [2]string{"old", "new"}
		}

		report := diffReport{Changes: []judge.Change{}}
		if *ofApps {
			err = report.addApplications(cmd.Context(), apps, args, diff)
		} else {
			err = report.addFiles(s, args, diff)
		}
		if err != nil {
			return err
		}
		found := len(report.Changes)+report.changedApps+report.unreadApps > 0
		return s.finish(report, func() { printDiff(s, report, sides) }, found)
	}
	return cmd
}

func (r *diffReport) addFiles(s *streams, paths []string, diff judge.Diff) error {
	objs, apps, err := s.readResources(paths, "diff --apps")
	if err != nil {
		return err
	}
	r.compared, r.Changes = len(objs), diff.Resources(objs, apps)
	return nil
}

func (r *diffReport) addApplications(ctx context.Context, source *appSource, names []string, diff judge.Diff) error {
	apps, err := source.read(ctx, names, diff.Before, diff.After)
	if err != nil {
		return err
	}
	defer source.printNotes()
	defer output.ShowStatusf("")
	// What is said of a parent is in doubt if a child was not read.
	for _, child := range live.WithDescendants(apps...) {
		if len(notRead(child, diff.Before, diff.After)) > 0 && !slices.Contains(apps, child) {
			apps = append(apps, child)
		}
	}
	for i, app := range apps {
		output.ShowStatusf("Judged %d of %s", i, count(len(apps), "Application"))
		d := appDiff{diff.Application(app), notRead(app, diff.Before, diff.After)}
		r.Applications, r.Changes = append(r.Applications, d), append(r.Changes, d.Changes...)
		r.changedApps += min(1, len(d.Changes)+len(d.Waves))
		r.unreadApps += min(1, len(d.NotRead))
		for _, resource := range app.Resources {
			if resource.Live != nil {
				r.compared++
			}
		}
	}
	return nil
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
	after := append([]health.HealthStatusCode{app.After}, app.Alternatives...)
	change := "stays " + s.paintStatuses(after...)
	if len(app.NotRead) > 0 && app.After == health.HealthStatusUnknown {
		change = s.paintStatuses(app.After) + ", as it was not read in full"
	} else if !slices.Equal(app.Before, after) {
		change = s.paintStatuses(app.Before...) + " -> " + s.paintStatuses(after...)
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
		will := append([]judge.Outcome{wave.After}, wave.Alternatives...)
		line := fmt.Sprintf("Sync wave %d: %s -> %s, because of %s", wave.Wave, join(wave.Before, " or "), join(will, " or "), output.List(names))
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
		rows = append(rows, s.healthRows([]string{"", "", sides[1]}, append([]judge.Health{change.After}, change.Alternatives...)...)...)
	}
	output.WriteTable(s.out, rows)
	fmt.Fprintln(s.out)
}
