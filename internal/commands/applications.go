package commands

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/sets"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
)

// appSource reads live Applications, for app and diff.
type appSource struct {
	*settingsSource
	reader        live.Reader
	allNamespaces bool
	// notes has what each is about, by its topic and its reason.
	notes map[[2]string]sets.Set[string]
}

func newAppSource(cmd *cobra.Command, source *settingsSource) *appSource {
	apps := &appSource{settingsSource: source, notes: map[[2]string]sets.Set[string]{}}
	apps.reader = live.Reader{
		Progress: func(done, total int) { output.ShowStatusf("Listed %d of %s", done, count(total, "kind")) },
		Unknown: func(what string, why error) {
			apps.note("the controller may see neighbours that are unknown here", what, why.Error())
		},
		LeftOut: func(app *live.Application) {
			apps.note("some Applications are left out", app.Namespace+"/"+app.Name, "the Argo CD in "+apps.reader.Namespace+" does not run them")
		},
	}
	cmd.Flags().StringToStringVar(&apps.reader.Contexts, "destination", nil, "The kubeconfig context for a destination, as NAME=CONTEXT or SERVER=CONTEXT")
	cmd.Flags().BoolVarP(&apps.allNamespaces, "all-namespaces", "A", false, "With no name, take this Argo CD's Applications in every namespace")
	return apps
}

// read also reads the children of the Applications, if one of the judges gives those a health.
func (source *appSource) read(ctx context.Context, names []string, judges ...*judge.Judge) ([]*live.Application, error) {
	defer output.ShowStatusf("")
	output.ShowStatusf("Reading the Applications")
	reader := &source.reader
	reader.FollowChildren = slices.ContainsFunc(judges, (*judge.Judge).JudgesApplications)
	var err error
	if reader.Home, err = source.restConfig(); err != nil {
		return nil, err
	}
	if reader.Kubeconfig, err = source.kubeconfig.RawConfig(); err != nil {
		return nil, err
	}
	if reader.Namespace, _, err = source.kubeconfig.Namespace(); err != nil {
		return nil, err
	}
	namespace := reader.Namespace
	if source.allNamespaces && len(names) == 0 {
		namespace = ""
	}
	apps, err := reader.Read(ctx, namespace, names)
	for _, app := range apps {
		if theirs := app.Status.ControllerNamespace; theirs != "" && theirs != reader.Namespace {
			source.note("some Applications are run by another Argo CD", app.Namespace+"/"+app.Name, "for its settings and projects, pass --namespace "+theirs)
		}
		for _, r := range app.Resources {
			if r.Withheld && !isMissed(r, judges) {
				source.note("some kinds that you may not list are taken to have no health", keys.Name(r.GroupVersionKind().GroupKind()), "they have no check")
			}
		}
	}
	return apps, err
}

func (source *appSource) note(topic, what, why string) {
	key := [2]string{topic, why}
	if source.notes[key] == nil {
		source.notes[key] = sets.New[string]()
	}
	source.notes[key].Insert(what)
}

// printNotes is for after the judging, which is what reads neighbours.
func (source *appSource) printNotes() {
	for _, key := range slices.SortedFunc(maps.Keys(source.notes), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		source.streams.notef("note: %s (%s): %s", key[0], output.List(sets.List(source.notes[key])), output.Cut(key[1]))
	}
}

func isMissed(r live.Resource, judges []*judge.Judge) bool {
	return slices.ContainsFunc(judges, func(j *judge.Judge) bool { return j.Misses(r) })
}

// notRead says what the judges miss of an Application and why, in one line for each reason.
func notRead(app *live.Application, judges ...*judge.Judge) []string {
	if app.NotRead != "" {
		return []string{app.NotRead}
	}
	counts := map[string]int{}
	for _, r := range app.Resources {
		if isMissed(r, judges) {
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
