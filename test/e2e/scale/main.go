// Command scale measures the controller on local clusters, stock beside patched.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"argocd-health/test/e2e/fixture"
)

const stockSide, patchedSide = "stock", "patched"

// side is one of the controllers that are compared.
type side struct {
	name, argocd string
}

type bench struct {
	sides                  []side
	controlPlane, profiles string
	rounds                 int
}

var comparisons = map[string]func(bench, context.Context) error{
	"large":  bench.compareLarge,
	"fleet":  bench.compareFleet,
	"flips":  bench.compareFlips,
	"growth": bench.compareGrowth,
}

func main() {
	var b bench
	stock := flag.String(stockSide, "", "the stock argocd binary; without it, the patched one runs alone")
	patched := flag.String(patchedSide, "", "the patched argocd binary")
	loads := flag.String("loads", "", "large, fleet, flips or growth, with commas between them; all by default")
	flag.StringVar(&b.controlPlane, "control-plane", "", "the directory that holds kube-apiserver and etcd")
	flag.StringVar(&b.profiles, "profiles", "", "a directory in which to keep each turn's CPU and allocation profiles")
	flag.IntVar(&b.rounds, "rounds", 2, "how many turns each controller takes")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(*stock, *patched, *loads); err != nil {
		log.Fatal(err)
	}
}

func (b bench) run(stock, patched, loads string) error {
	if patched == "" || b.rounds < 1 {
		return errors.New("give -patched, and -rounds of at least 1")
	}
	for _, s := range []side{{stockSide, stock}, {patchedSide, patched}} {
		if s.argocd == "" {
			continue
		}
		argocd, err := filepath.Abs(s.argocd)
		if err != nil {
			return err
		}
		b.sides = append(b.sides, side{s.name, argocd})
	}
	names := []string{"large", "fleet", "flips", "growth"}
	if loads != "" {
		names = strings.Split(loads, ",")
	}
	for _, name := range names {
		if comparisons[name] == nil {
			return fmt.Errorf("the loads are large, fleet, flips and growth, not %q", name)
		}
	}

	// The first comparison of 10,000 resources is slow on a busy machine.
	fixture.WaitTimeout = 5 * time.Minute
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	for _, name := range names {
		if err := comparisons[name](b, ctx); err != nil {
			return err
		}
	}
	return nil
}
