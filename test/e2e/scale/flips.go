package main

import (
	"context"
	"fmt"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
)

// compareFlips measures a few large Applications, with one change of health a second.
func (b bench) compareFlips(ctx context.Context) error {
	_, err := b.compare(ctx, load{name: "flips", appCount: 3, size: 1000, duration: 30 * time.Second, write: flipAtIntervals(time.Second)})
	return err
}

// compareGrowth measures one Application at two sizes. Neither keeps its resources' health in its status, since that
// of 10,000 would be too large for etcd.
func (b bench) compareGrowth(ctx context.Context) error {
	const flips = 6
	var bySize [2][][]figures
	for i, size := range []int{1000, 10_000} {
		interval := time.Duration(size) * time.Millisecond
		l := load{name: fmt.Sprint("growth-", size), appCount: 1, size: size, healthOnlyInTree: true, duration: flips * interval, write: flipAtIntervals(interval)}
		var err error
		if bySize[i], err = b.compare(ctx, l); err != nil {
			return err
		}
	}
	growth := make([][]figures, len(b.sides))
	for i := range growth {
		var factors figures
		for _, name := range []string{cpuPerChange, allocationPerChange, peakMegabytes, medianDelay} {
			factors = append(factors, figure{name, median(valuesOf(bySize[1][i], name)) / median(valuesOf(bySize[0][i], name))})
		}
		growth[i] = []figures{factors}
	}
	return b.print("factor for ten times the resources", growth)
}

// flipAtIntervals goes round the Applications. In each it makes one resource Progressing, next time Healthy again, and
// then takes another. So every write changes the Application's health. A write waits for the Application to show the
// last one, or a slow controller would save the work of both.
func flipAtIntervals(interval time.Duration) func(context.Context, *turn) error {
	return func(ctx context.Context, t *turn) error {
		var work errgroup.Group
		start := time.Now()
		for app, parts := range t.parts {
			work.Go(func() error {
				for n := range int(t.duration/interval) / len(t.parts) {
					time.Sleep(time.Until(start.Add(time.Duration(n*len(t.parts)+app) * interval)))
					to := []health.HealthStatusCode{health.HealthStatusProgressing, health.HealthStatusHealthy}[n%2]
					if err := t.flip(ctx, parts[n/2*211%len(parts)], to); err != nil {
						return err
					}
				}
				return nil
			})
		}
		return work.Wait()
	}
}
