package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	writesPerSecond = 20
	loadSeconds     = 30
	edits           = 3

	// setUpFunctions parse the overrides, and build the normalizers that ignore differences and updates.
	setUpFunctions = `\.GetResourceOverrides$|\.NewIgnoreNormalizer$|normalizerCache`
)

// fleetCost is what one controller spends on the fleet.
type fleetCost struct {
	loadCPU, refreshes, setUpPercent float64
	// These are the medians for one edit.
	editCPU, editSeconds float64
}

func compareFleet(ctx context.Context, stock, patched, controlPlane string) error {
	dir, err := os.MkdirTemp("", "argocd-scale")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	profilerSwitch := filepath.Join(dir, "profiler.enabled")
	if err := os.WriteFile(profilerSwitch, []byte("true"), 0o600); err != nil {
		return err
	}
	// Periodic refreshes would fall into one measurement and not into another.
	env := []string{"ARGOCD_RECONCILIATION_TIMEOUT=1h", "ARGOCD_ENABLE_PROFILER_FILE_PATH=" + profilerSwitch}

	var costs [2]fleetCost
	for i, argocd := range []string{stock, patched} {
		log.Printf("==> Running %d Applications of %d resources with %s", fleetApps, resourcesPerApp, argocd)
		options := cluster.LocalOptions{Argocd: argocd, ControlPlaneDir: controlPlane, ControllerEnv: env}
		if costs[i], err = measureFleet(ctx, options, i == 0, filepath.Join(dir, "cpu.pprof")); err != nil {
			return err
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "FLEET\tSTOCK\tPATCHED\tPATCHED / STOCK")
	row := func(name string, stock, patched float64) {
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\n", name, stock, patched, patched/stock)
	}
	row(fmt.Sprintf("CPU seconds for %d status writes", loadSeconds*writesPerSecond), costs[0].loadCPU, costs[1].loadCPU)
	row("Refreshes that they caused", costs[0].refreshes, costs[1].refreshes)
	row("Percent of it on parsing and normalizer set-up", costs[0].setUpPercent, costs[1].setUpPercent)
	row("CPU seconds for an edit of one script", costs[0].editCPU, costs[1].editCPU)
	row("Seconds until its Applications show it", costs[0].editSeconds, costs[1].editSeconds)
	return table.Flush()
}

func measureFleet(ctx context.Context, options cluster.LocalOptions, isStock bool, profile string) (cost fleetCost, err error) {
	c, err := cluster.StartLocal(ctx, options)
	if err != nil {
		return cost, err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	argo, err := fixture.New(c)
	if err != nil {
		return cost, err
	}
	f, err := deployFleet(ctx, argo)
	if err != nil {
		return cost, err
	}
	if cost.loadCPU, cost.refreshes, err = f.spentOn(ctx, func() error { return f.load(ctx, profile) }); err != nil {
		return cost, err
	}
	if cost.setUpPercent, err = percentIn(ctx, profile, setUpFunctions); err != nil {
		return cost, err
	}

	var cpu, seconds [edits]float64
	for i := range edits {
		cpu[i], _, err = f.spentOn(ctx, func() error {
			defer func(start time.Time) { seconds[i] = time.Since(start).Seconds() }(time.Now())
			return f.edit(ctx, fmt.Sprint("Edit ", i), isStock)
		})
		if err != nil {
			return cost, err
		}
	}
	slices.Sort(cpu[:])
	slices.Sort(seconds[:])
	cost.editCPU, cost.editSeconds = cpu[edits/2], seconds[edits/2]
	return cost, nil
}

// load writes statuses at a steady rate, and saves a profile of the controller meanwhile.
func (f *fleet) load(ctx context.Context, profile string) error {
	var work errgroup.Group
	work.Go(func() error {
		page, err := f.argo.Cluster.(cluster.PageReader).ControllerPage(ctx, fmt.Sprint("/debug/pprof/profile?seconds=", loadSeconds))
		return errors.Join(err, os.WriteFile(profile, []byte(page), 0o600))
	})
	ticks := time.Tick(time.Second / writesPerSecond)
	for n := 0; n < loadSeconds*writesPerSecond && ctx.Err() == nil; n++ {
		<-ticks
		work.Go(func() error { return f.writeStatus(ctx, n) })
	}
	return work.Wait()
}

// edit changes one script, and waits for the Applications that it concerns. Stock would leave them for their next
// periodic refresh, so there it asks for one.
func (f *fleet) edit(ctx context.Context, message string, isStock bool) error {
	if err := f.argo.SetOverrides(ctx, fleetOverrides(message)); err != nil {
		return err
	}
	apps := f.holdersOfFirstKind()
	for i := 0; isStock && i < len(apps); i++ {
		if err := apps[i].Touch(ctx, appv1.AnnotationKeyRefresh, string(appv1.RefreshTypeNormal)); err != nil {
			return err
		}
	}
	return awaitAll(ctx, apps, "the edit to show", func(a *appv1.Application) bool {
		return slices.ContainsFunc(a.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Health != nil && r.Health.Message == message })
	})
}

// spentOn returns the controller's CPU seconds and refreshes, from rest before action to rest after it.
func (f *fleet) spentOn(ctx context.Context, action func() error) (cpu, refreshes float64, err error) {
	cpuBefore, refreshesBefore, err := f.awaitRest(ctx)
	if err == nil {
		err = action()
	}
	if err == nil {
		cpu, refreshes, err = f.awaitRest(ctx)
	}
	return cpu - cpuBefore, refreshes - refreshesBefore, err
}

// awaitRest returns the controller's totals, once it has all but stopped working.
func (f *fleet) awaitRest(ctx context.Context) (cpu, refreshes float64, err error) {
	const pause, idleCPU = 2 * time.Second, 0.1
	err = fixture.Await(ctx, "the controller to rest", func() (bool, error) {
		time.Sleep(pause)
		page, err := f.argo.Metrics(ctx)
		before := cpu
		cpu, refreshes = sumOf(page, "process_cpu_seconds_total"), sumOf(page, "argocd_app_reconcile_count")
		return before > 0 && cpu-before < idleCPU, err
	})
	return cpu, refreshes, err
}

func sumOf(page, metric string) (sum float64) {
	for _, match := range regexp.MustCompile(`(?m)^`+metric+`(?:\{.*\})? (\S+)$`).FindAllStringSubmatch(page, -1) {
		value, _ := strconv.ParseFloat(match[1], 64)
		sum += value
	}
	return sum
}

// percentIn returns the share of a profile's samples that were taken in the functions, or in what they call.
func percentIn(ctx context.Context, profile, functions string) (float64, error) {
	report, err := exec.CommandContext(ctx, "go", "tool", "pprof", "-top", "-symbolize=none", "-nodefraction=0", "-focus", functions, profile).CombinedOutput()
	match := regexp.MustCompile(`accounting for \S+, ([\d.]+)% of`).FindSubmatch(report)
	if err != nil || match == nil {
		return 0, errors.Join(fmt.Errorf("reading the profile: %s", report), err)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}
