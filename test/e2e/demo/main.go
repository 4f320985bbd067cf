// Command demo judges examples/ with the stock controller, the patched one, and stock with the pack, each on a local
// cluster, and counts the wrong verdicts.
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
	"strings"
	"syscall"
	"text/tabwriter"

	"github.com/sirupsen/logrus"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"argocd-health/examples"
	"argocd-health/internal/export"
	"argocd-health/internal/input"
	"argocd-health/internal/settings"
	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
)

const refreshes = 30

// build is a column of the table.
type build struct {
	name, argocd string
	// overrides replace those of the example, unless they are empty.
	overrides  string
	mayBeWrong bool
}

type result struct {
	build
	fixture.Tally
	expectedKeys map[string]string
}

func main() {
	stock := flag.String("stock", "", "the stock argocd binary")
	patched := flag.String("patched", "", "the patched argocd binary")
	controlPlane := flag.String("control-plane", "", "the directory that holds kube-apiserver and etcd")
	flag.Parse()
	log.SetFlags(0)
	logrus.SetLevel(logrus.ErrorLevel) // Argo CD's parser of the settings is talkative.
	if err := run(*stock, *patched, *controlPlane); err != nil {
		log.Fatal(err)
	}
}

func run(stock, patched, controlPlane string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	packed, err := packOfExample(ctx)
	if err != nil {
		return err
	}
	builds := []build{{name: "stock", argocd: stock, mayBeWrong: true}, {name: "patched", argocd: patched}, {name: "stock with the pack", argocd: stock, overrides: packed}}
	var results []result
	for _, b := range builds {
		log.Printf("==> Starting a local cluster for %s (%s), and refreshing one Application %d times", b.name, b.argocd, refreshes)
		r, err := observe(ctx, b, controlPlane)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	return report(os.Stdout, results)
}

// packOfExample returns resource.customizations as argocd-health export --pack writes it.
func packOfExample(ctx context.Context) (string, error) {
	text, err := examples.Files.ReadFile("argocd-cm.yaml")
	if err != nil {
		return "", err
	}
	cm, err := settings.FromFiles(input.File{Name: "argocd-cm.yaml", Text: string(text)})
	if err != nil {
		return "", err
	}
	parsed, err := cm.Parse(ctx)
	if err != nil {
		return "", err
	}
	exported, err := export.Pack(ctx, parsed, nil, nil)
	if err != nil {
		return "", err
	}
	var packed corev1.ConfigMap
	err = yaml.Unmarshal([]byte(exported.YAML), &packed)
	return packed.Data[settings.Customizations], err
}

func observe(ctx context.Context, b build, controlPlane string) (_ result, err error) {
	c, err := cluster.StartLocal(ctx, cluster.LocalOptions{Argocd: b.argocd, ControlPlaneDir: controlPlane})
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
	if b.overrides != "" {
		if err := argo.SetOverrides(ctx, b.overrides); err != nil {
			return result{}, err
		}
	}
	tally, err := example.Observe(ctx, refreshes)
	return result{build: b, Tally: tally, expectedKeys: example.ExpectedKeys}, err
}

// report prints the table, and fails if a build was wrong that must not be.
func report(out io.Writer, results []result) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "\nKIND\tMOST SPECIFIC KEY")
	for _, r := range results {
		fmt.Fprintf(table, "\tWRONG ON %s", strings.ToUpper(r.name))
	}
	for _, kind := range slices.Sorted(maps.Keys(results[0].expectedKeys)) {
		fmt.Fprintf(table, "\n%s\t%s", kind, results[0].expectedKeys[kind])
		for _, r := range results {
			fmt.Fprintf(table, "\t%d", r.Wrong[kind])
		}
	}
	fmt.Fprint(table, "\n\n")
	var failure error
	for _, r := range results {
		wrong := 0
		for _, count := range r.Wrong {
			wrong += count
		}
		fmt.Fprintf(table, "%s:\t%d wrong verdicts of %d; the Application's health changed %d times\n", r.name, wrong, r.Verdicts, r.HealthChanges)
		if wrong > 0 && !r.mayBeWrong {
			failure = errors.Join(failure, fmt.Errorf("%s gave wrong verdicts", r.name))
		}
	}
	return errors.Join(table.Flush(), failure)
}
