package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"argocd-health/test/e2e/fixture"
)

const megabyte = 1e6

// usage is what the controller's metrics count.
type usage struct {
	cpu, refreshes, allocated float64
}

// spentOn returns the controller's usage from rest before action to rest after it.
func (f *fleet) spentOn(ctx context.Context, action func() error) (usage, error) {
	before, err := f.awaitRest(ctx)
	if err != nil {
		return usage{}, err
	}
	if err := action(); err != nil {
		return usage{}, err
	}
	after, err := f.awaitRest(ctx)
	return usage{after.cpu - before.cpu, after.refreshes - before.refreshes, after.allocated - before.allocated}, err
}

// awaitRest returns the controller's totals, once it has all but stopped working.
func (f *fleet) awaitRest(ctx context.Context) (total usage, err error) {
	const pause, idleCPU = 2 * time.Second, 0.1
	err = fixture.Await(ctx, "the controller to rest", func() (bool, error) {
		before := total.cpu
		if before > 0 {
			time.Sleep(pause)
		}
		page, err := f.argo.Metrics(ctx)
		total = usage{sumOf(page, "process_cpu_seconds_total"), sumOf(page, "argocd_app_reconcile_count"), sumOf(page, "go_memstats_alloc_bytes_total")}
		return before > 0 && total.cpu-before < idleCPU, err
	})
	return total, err
}

// peakMemory returns the most bytes that the process has had resident. Only Linux tells; elsewhere it is NaN.
func peakMemory(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return math.NaN()
	}
	kibibytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return kibibytes * 1024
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
