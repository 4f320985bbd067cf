// Command demo judges examples/ with the stock and the patched controller, each on a local cluster, and counts the
// wrong verdicts.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"text/tabwriter"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
)

const refreshes = 30

type result struct {
	fixture.Tally
	expectedKeys map[string]string
}

func main() {
	stock := flag.String("stock", "", "the stock argocd binary")
	patched := flag.String("patched", "", "the patched argocd binary")
	controlPlane := flag.String("control-plane", "", "the directory that holds kube-apiserver and etcd")
	flag.Parse()
	log.SetFlags(0)
	if err := run(*stock, *patched, *controlPlane); err != nil {
		log.Fatal(err)
	}
}

func run(stock, patched, controlPlane string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	var results []result
	for _, argocd := range []string{stock, patched} {
		log.Printf("==> Starting a local cluster with %s, and refreshing one Application %d times", argocd, refreshes)
		r, err := observe(ctx, cluster.LocalOptions{Argocd: argocd, ControlPlaneDir: controlPlane})
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	return report(os.Stdout, results[0], results[1])
}

func observe(ctx context.Context, options cluster.LocalOptions) (_ result, err error) {
	c, err := cluster.StartLocal(ctx, options)
	if err != nil {
		return result{}, err
	}
	defer func() {
		if err != nil && ctx.Err() == nil {
			log.Print(cluster.RecentLogs(ctx, c))
		}
		err = errors.Join(err, c.Stop())
	}()
	argo, err := fixture.New(c)
	if err != nil {
		return result{}, err
	}
	example, err := argo.DeployExample(ctx)
	if err != nil {
		return result{}, err
	}
	tally, err := example.Observe(ctx, refreshes)
	return result{Tally: tally, expectedKeys: example.ExpectedKeys}, err
}

// report prints the table, and fails if the patched controller was ever wrong.
func report(out io.Writer, stock, patched result) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nKIND\tMOST SPECIFIC KEY\tWRONG ON STOCK\tWRONG ON PATCHED\n")
	var stockWrong, patchedWrong int
	for _, kind := range slices.Sorted(maps.Keys(patched.expectedKeys)) {
		fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", kind, patched.expectedKeys[kind], stock.Wrong[kind], patched.Wrong[kind])
		stockWrong += stock.Wrong[kind]
		patchedWrong += patched.Wrong[kind]
	}
	fmt.Fprintf(table, "\nstock:\t%d wrong verdicts of %d; the Application's health changed %d times\n", stockWrong, stock.Verdicts, stock.HealthChanges)
	fmt.Fprintf(table, "patched:\t%d wrong verdicts of %d; the Application's health changed %d times\n", patchedWrong, patched.Verdicts, patched.HealthChanges)
	if err := table.Flush(); err != nil {
		return err
	}
	if patchedWrong > 0 {
		return errors.New("the patched controller gave wrong verdicts")
	}
	return nil
}
