// Command scale measures the controller on local clusters, stock beside patched: its health_ms for large Applications,
// and its CPU time for a busy fleet.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"text/tabwriter"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const refreshes = 5

var sizes = []int{1000, 10_000}

func main() {
	stock := flag.String("stock", "", "the stock argocd binary")
	patched := flag.String("patched", "", "the patched argocd binary")
	controlPlane := flag.String("control-plane", "", "the directory that holds kube-apiserver and etcd")
	loads := flag.String("loads", "", "large or fleet; both by default")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*stock, *patched, *controlPlane, *loads); err != nil {
		log.Fatal(err)
	}
}

func run(stock, patched, controlPlane, loads string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	switch loads {
	case "large":
		return compareLarge(ctx, stock, patched, controlPlane)
	case "fleet":
		return compareFleet(ctx, stock, patched, controlPlane)
	case "":
		if err := compareLarge(ctx, stock, patched, controlPlane); err != nil {
			return err
		}
		return compareFleet(ctx, stock, patched, controlPlane)
	}
	return fmt.Errorf("the loads are large and fleet, not %q", loads)
}

func compareLarge(ctx context.Context, stock, patched, controlPlane string) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "RESOURCES\tSTOCK health_ms\tPATCHED health_ms\tTIMES FASTER")
	for _, size := range sizes {
		var medians []int
		for _, argocd := range []string{stock, patched} {
			log.Printf("==> Refreshing %d Crossplane resources with %s", size, argocd)
			median, err := measure(ctx, cluster.LocalOptions{Argocd: argocd, ControlPlaneDir: controlPlane}, size)
			if err != nil {
				return err
			}
			medians = append(medians, median)
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%.1f\n", size, medians[0], medians[1], float64(medians[0])/float64(medians[1]))
	}
	return table.Flush()
}

// measure returns the median health_ms, on a cluster of its own.
func measure(ctx context.Context, options cluster.LocalOptions, size int) (_ int, err error) {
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
	var times []int
	for _, match := range regexp.MustCompile(`application=`+app.Name+` .*\bhealth_ms=(\d+)`).FindAllStringSubmatch(logs[cluster.Controller], -1) {
		milliseconds, _ := strconv.Atoi(match[1])
		times = append(times, milliseconds)
	}
	return slices.Sorted(slices.Values(times[len(times)-refreshes:]))[refreshes/2], nil
}
