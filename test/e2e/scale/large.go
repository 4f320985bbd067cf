package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"regexp"
	"strconv"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const refreshes = 5

// compareLarge measures the time that one refresh spends on health.
func (b bench) compareLarge(ctx context.Context) error {
	results := make([][]figures, len(b.sides))
	for i, side := range b.sides {
		var result figures
		for _, size := range []int{1000, 10_000} {
			log.Printf("==> Refreshing %d Crossplane resources with %s", size, side.argocd)
			milliseconds, err := healthMilliseconds(ctx, cluster.LocalOptions{Argocd: side.argocd, ControlPlaneDir: b.controlPlane}, size)
			if err != nil {
				return err
			}
			result = append(result, figure{fmt.Sprintf("health_ms for %d resources", size), milliseconds})
		}
		results[i] = []figures{result}
	}
	return b.print("large", results)
}

// healthMilliseconds returns the median health_ms, on a cluster of its own.
func healthMilliseconds(ctx context.Context, options cluster.LocalOptions, size int) (_ float64, err error) {
	c, err := cluster.StartLocal(ctx, options)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	argo, err := fixture.New(c)
	if err != nil {
		return 0, err
	}
	app, err := deploy(ctx, argo, size)
	if err != nil {
		return 0, err
	}

	// The log is the only witness: the status of 10,000 resources is too large for etcd.
	for i := range refreshes + 1 {
		err := argo.AwaitLog(ctx, []string{"application=" + app.Name + " ", "health_ms="}, func() error {
			return errors.Join(app.Touch(ctx, appv1.AnnotationKeyRefresh, string(appv1.RefreshTypeNormal)), app.Touch(ctx, "round", strconv.Itoa(i)))
		})
		if err != nil {
			return 0, err
		}
	}
	if err := checkAllAreLive(app, size); err != nil {
		return 0, err
	}
	logs, err := c.Logs(ctx)
	if err != nil {
		return 0, err
	}
	var times []float64
	for _, match := range regexp.MustCompile(`application=`+app.Name+` .*\bhealth_ms=(\d+)`).FindAllStringSubmatch(logs[cluster.Controller], -1) {
		milliseconds, _ := strconv.ParseFloat(match[1], 64)
		times = append(times, milliseconds)
	}
	return median(times[len(times)-refreshes:]), nil
}
