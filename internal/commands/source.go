package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/settings"
	argocli "github.com/argoproj/argo-cd/v3/util/cli"
)

const (
	flagPath    = "argocd-cm-path"
	flagCluster = "load-cluster-settings"

	// requestTimeout applies without --request-timeout, so that a cluster that does not answer cannot hang a CI job.
	requestTimeout = 30 * time.Second
)

// settingsSource is the flags that say where argocd-cm is. They are those of `argocd admin settings`.
type settingsSource struct {
	streams     *streams
	paths       []string
	fromCluster bool
	kubeconfig  clientcmd.ClientConfig
	// merge finds the settings in the files at paths.
	merge func(...input.File) (*settings.ConfigMap, error)
}

func newSettingsSource(root *cobra.Command, s *streams) *settingsSource {
	flags := root.PersistentFlags()
	source := &settingsSource{streams: s, kubeconfig: argocli.AddKubectlFlagsToSet(flags), merge: settings.FromFiles}
	// kubectl has some twenty flags, which would bury each command's own in the help.
	flags.VisitAll(func(flag *pflag.Flag) {
		flag.Hidden = !slices.Contains([]string{"kubeconfig", "context", "namespace"}, flag.Name)
	})
	flags.Lookup("kubeconfig").Usage = "Path to a kubeconfig; kubectl's other flags, such as --server and --as, work too"
	flags.Lookup("namespace").Usage = "Namespace of argocd-cm and the Applications in the cluster"
	flags.StringArrayVar(&source.paths, flagPath, nil,
		`File with argocd-cm: the ConfigMap, Helm values, an ArgoCD resource, a patch, or a kustomization or its directory; "-" for standard input. Several are merged in order`)
	flags.BoolVar(&source.fromCluster, flagCluster, false, "Read argocd-cm from the cluster, unless --"+flagPath+" is given")
	cobra.CheckErr(root.MarkPersistentFlagFilename(flagPath, "yaml", "yml", "json"))
	return source
}

func (source *settingsSource) isSet() bool {
	return len(source.paths) > 0 || source.fromCluster
}

// load returns settings that Argo CD accepts, and warns of the parts that it ignores. inputs are the command's paths.
func (source *settingsSource) load(ctx context.Context, inputs []string, target judge.Target) (*settings.Settings, error) {
	if slices.Contains(source.paths, input.Stdin) && slices.Contains(inputs, input.Stdin) {
		return nil, errors.New("standard input cannot hold both the settings and the resources")
	}
	parsed, err := source.parse(ctx, target)
	if err != nil {
		return nil, err
	}
	for _, f := range parsed.Findings {
		if !f.Fatal && f.Rule.Severity() == settings.SeverityError {
			source.streams.warnf("%s: %q: %s; %s", f.Place, f.Key, f.Problem, f.Remedy)
		}
	}
	return parsed, parsed.Err()
}

// parse returns the settings whatever their faults. With no source they are empty.
func (source *settingsSource) parse(ctx context.Context, target judge.Target) (*settings.Settings, error) {
	cm, err := source.read(ctx)
	if err != nil {
		return nil, err
	}
	for _, note := range cm.Notes {
		source.streams.notef("note: %s", note)
	}
	parsed, err := cm.Parse(ctx)
	if err == nil && target == judge.Stock {
		parsed.ExcuseGeneric()
	}
	return parsed, err
}

func (source *settingsSource) read(ctx context.Context) (*settings.ConfigMap, error) {
	switch {
	case slices.Contains(source.paths, ""):
		// An unset shell variable gives this. Going on with the built-in checks would give wrong verdicts.
		return nil, fmt.Errorf("--%s is empty", flagPath)
	case len(source.paths) > 0:
		files := make([]input.File, len(source.paths))
		for i, path := range source.paths {
			var err error
			if files[i], err = settings.ReadFile(path, source.streams.in); err != nil {
				return nil, err
			}
		}
		return source.merge(files...)
	case source.fromCluster:
		client, err := source.client()
		if err != nil {
			return nil, err
		}
		namespace, _, err := source.kubeconfig.Namespace()
		if err != nil {
			return nil, err
		}
		return settings.FromCluster(ctx, client.CoreV1(), namespace)
	}
	return &settings.ConfigMap{}, nil
}

// files returns a source that reads other files.
func (source *settingsSource) files(paths ...string) *settingsSource {
	return &settingsSource{streams: source.streams, paths: paths, merge: source.merge}
}

func (source *settingsSource) client() (*kubernetes.Clientset, error) {
	config, err := source.restConfig()
	if err != nil {
		return nil, err
	}
	return kubernetes.NewForConfig(config)
}

func (source *settingsSource) restConfig() (*rest.Config, error) {
	config, err := source.kubeconfig.ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot load the kubeconfig: %w", err)
	}
	config.Timeout = cmp.Or(config.Timeout, requestTimeout)
	return config, nil
}
