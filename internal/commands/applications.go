package commands

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"argocd-health/internal/keys"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
)

// appSource reads live Applications, for app and diff.
type appSource struct {
	*settingsSource
	contexts      map[string]string
	allNamespaces bool
}

func newAppSource(cmd *cobra.Command, source *settingsSource) *appSource {
	apps := &appSource{settingsSource: source}
	cmd.Flags().StringToStringVar(&apps.contexts, "destination", nil, "The kubeconfig context for a destination, as NAME=CONTEXT or SERVER=CONTEXT")
	return apps
}

func (source *appSource) read(ctx context.Context, names []string) ([]*live.Application, error) {
	defer output.ShowStatusf("")
	output.ShowStatusf("Reading the Applications")
	reader := live.Reader{Contexts: source.contexts, Progress: func(done, total int) { output.ShowStatusf("Listed %d of %s", done, count(total, "kind")) }}
	var err error
	if reader.Home, err = source.restConfig(); err != nil {
		return nil, err
	}
	if reader.Kubeconfig, err = source.kubeconfig.RawConfig(); err != nil {
		return nil, err
	}
	namespace, _, err := source.kubeconfig.Namespace()
	if err != nil {
		return nil, err
	}
	if source.allNamespaces && len(names) == 0 {
		namespace = ""
	}
	return reader.Read(ctx, namespace, names)
}

// notRead says what of an Application could not be read and why, in one line for each reason.
func notRead(app *live.Application) []string {
	if app.NotRead != "" {
		return []string{app.NotRead}
	}
	counts := map[string]int{}
	for _, r := range app.Resources {
		if r.NotRead != "" {
			counts[keys.Name(r.GroupVersionKind().GroupKind())+": "+r.NotRead]++
		}
	}
	lines := []string{}
	for reason, n := range counts {
		lines = append(lines, fmt.Sprintf("%s (%s)", reason, count(n, "resource")))
	}
	slices.Sort(lines)
	return lines
}
