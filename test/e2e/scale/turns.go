package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
)

const (
	cpuPerChange        = "CPU ms for each change of health"
	allocationPerChange = "MB allocated for each change of health"
	peakMegabytes       = "Peak memory in MB"
	medianDelay         = "Ms from the write to the Application, median"

	// setUpFunctions parse the overrides, and build the normalizers that ignore differences and updates.
	setUpFunctions = `\.GetResourceOverrides$|\.NewIgnoreNormalizer$|normalizerCache`
)

// load is a fleet, and what is done to it. A turn must leave the fleet Healthy.
type load struct {
	name             string
	appCount, size   int
	healthOnlyInTree bool
	// duration is how long write takes, if the controller keeps up.
	duration time.Duration
	write    func(context.Context, *turn) error
	// after, if set, measures more, once the cost of write is known.
	after func(context.Context, *turn) (figures, error)
}

// turn is one controller's run of a load.
type turn struct {
	load
	*fleet
	side    side
	host    cluster.Bench
	witness *witness
	// profilesAllocation is off unless the profiles are kept, since that one costs the controller CPU.
	profilesAllocation bool
}

// compare sets the load's fleet up once, and lets the controllers take turns. It prints and returns each side's turns.
func (b bench) compare(ctx context.Context, l load) (_ [][]figures, err error) {
	dir, err := os.MkdirTemp("", "argocd-scale")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	profilerSwitch, profiles := filepath.Join(dir, "profiler.enabled"), cmp.Or(b.profiles, dir)
	if err := errors.Join(os.WriteFile(profilerSwitch, []byte("true"), 0o600), os.MkdirAll(profiles, 0o750)); err != nil {
		return nil, err
	}

	log.Printf("==> Setting up %s: %d x %d resources", l.name, l.appCount, l.size)
	c, err := cluster.StartLocal(ctx, cluster.LocalOptions{
		Argocd: b.sides[0].argocd, ControlPlaneDir: b.controlPlane, HealthOnlyInTree: l.healthOnlyInTree,
		// Periodic refreshes would fall into one measurement and not into another.
		ControllerEnv: []string{"ARGOCD_RECONCILIATION_TIMEOUT=1h", "ARGOCD_ENABLE_PROFILER_FILE_PATH=" + profilerSwitch},
	})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	argo, err := fixture.New(c)
	if err != nil {
		return nil, err
	}
	f, err := deployFleet(ctx, argo, l.appCount, l.size)
	if err != nil {
		return nil, err
	}

	results := make([][]figures, len(b.sides))
	for round := 1; round <= b.rounds; round++ {
		for i, side := range b.sides {
			log.Printf("==> Turn %d of %s", round, side.argocd)
			t := &turn{load: l, fleet: f, side: side, host: c.(cluster.Bench), profilesAllocation: b.profiles != ""}
			result, err := t.measure(ctx, filepath.Join(profiles, fmt.Sprintf("%s-%s-%d", l.name, side.name, round)))
			if err != nil {
				return nil, err
			}
			results[i] = append(results[i], result)
		}
	}
	return results, b.print(l.name, results)
}

// measure starts the side's controller, and runs the load. The paths of the profiles start with prefix.
func (t *turn) measure(ctx context.Context, prefix string) (figures, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	pid, err := t.host.StartController(ctx, t.side.argocd)
	if err != nil {
		return nil, err
	}
	if err := t.warmUp(ctx); err != nil {
		return nil, err
	}
	if t.witness, err = startWitness(ctx, t.argo.RESTConfig()); err != nil {
		return nil, err
	}
	cpuProfile := prefix + ".cpu.pprof"
	spent, err := t.spentOn(ctx, func() error {
		var work errgroup.Group
		work.Go(func() error { return t.saveProfile(ctx, "profile", cpuProfile) })
		if t.profilesAllocation {
			work.Go(func() error { return t.saveProfile(ctx, "allocs", prefix+".allocs.pprof") })
		}
		work.Go(func() error { return t.write(ctx, t) })
		return work.Wait()
	})
	if err != nil {
		return nil, err
	}
	peak := peakMemory(pid)
	setUpPercent, err := percentIn(ctx, cpuProfile, setUpFunctions)
	if err != nil {
		return nil, err
	}
	delays := t.witness.milliseconds
	changes := float64(len(delays))
	result := figures{
		{"CPU seconds", spent.cpu},
		{"Changes of health", changes},
		{"Refreshes", spent.refreshes},
		{cpuPerChange, spent.cpu * 1000 / changes},
		{"CPU ms for each refresh", spent.cpu * 1000 / spent.refreshes},
		{"Percent of CPU on parsing and normalizer set-up", setUpPercent},
		{allocationPerChange, spent.allocated / megabyte / changes},
		{peakMegabytes, peak / megabyte},
		{medianDelay, median(delays)},
		{"Ms from the write to the Application, longest", slices.Max(delays)},
	}
	if t.after == nil {
		return result, nil
	}
	more, err := t.after(ctx, t)
	return append(result, more...), err
}

// saveProfile profiles the controller for the load's duration.
func (t *turn) saveProfile(ctx context.Context, kind, file string) error {
	page, err := t.host.ControllerPage(ctx, fmt.Sprintf("/debug/pprof/%s?seconds=%.0f", kind, t.duration.Seconds()))
	return errors.Join(err, os.WriteFile(file, []byte(page), 0o600))
}

// flip makes a part Progressing or Healthy, and waits for its Application to show it.
func (t *turn) flip(ctx context.Context, part *unstructured.Unstructured, to health.HealthStatusCode) error {
	return t.witness.await(ctx, part, to, func() error {
		if to == health.HealthStatusHealthy {
			return t.restore(ctx, part)
		}
		return t.writeStatus(ctx, part, `{"conditions": [{"type": "Ready", "status": "False", "reason": "Updating"}]}`)
	})
}
