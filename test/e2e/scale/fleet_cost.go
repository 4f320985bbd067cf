package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	writesPerSecond = 20
	// flipEvery is how many status writes there are for one that changes a resource's health.
	flipEvery = 5
	edits     = 3
)

// compareFleet measures many small Applications under steady status writes, and then edits of a script.
func (b bench) compareFleet(ctx context.Context) error {
	_, err := b.compare(ctx, load{name: "fleet", appCount: 100, size: 30, duration: 30 * time.Second, write: writeSteadily, after: afterWrites})
	return err
}

func writeSteadily(ctx context.Context, t *turn) error {
	var work errgroup.Group
	ticks := time.Tick(time.Second / writesPerSecond)
	for n, part := range t.writtenParts() {
		<-ticks
		work.Go(func() error {
			if n%flipEvery == 0 {
				return t.flip(ctx, part, health.HealthStatusProgressing)
			}
			return t.writeStatus(ctx, part, fmt.Sprintf(`{"atProvider": {"lastSeen": %d}}`, n))
		})
	}
	return work.Wait()
}

// writtenParts has the target of each write. The stride is prime, so writes spread over Applications and kinds.
func (t *turn) writtenParts() []*unstructured.Unstructured {
	all := slices.Concat(t.parts...)
	written := make([]*unstructured.Unstructured, int(t.duration.Seconds())*writesPerSecond)
	for n := range written {
		written[n] = all[n*31%len(all)]
	}
	return written
}

// afterWrites measures the edits, and leaves the fleet as the turn found it.
func afterWrites(ctx context.Context, t *turn) (figures, error) {
	var cpu, seconds []float64
	for i := range edits {
		spent, err := t.spentOn(ctx, func() error {
			defer func(start time.Time) { seconds = append(seconds, time.Since(start).Seconds()) }(time.Now())
			return t.edit(ctx, fmt.Sprint("Edit ", i), t.side.name == stockSide)
		})
		if err != nil {
			return nil, err
		}
		cpu = append(cpu, spent.cpu)
	}
	if err := t.argo.SetOverrides(ctx, fleetOverrides("Ready")); err != nil {
		return nil, err
	}
	if err := t.host.StopController(); err != nil {
		return nil, err
	}
	written := t.writtenParts()
	return figures{{"CPU seconds for an edit of one script", median(cpu)}, {"Seconds until its Applications show it", median(seconds)}},
		inParallel(len(written), func(n int) error { return t.restore(ctx, written[n]) })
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
