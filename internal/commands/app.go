package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/spf13/cobra"

	"argocd-health/internal/judge"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
	"argocd-health/util/lua/healthmatch"
)

// appReport is what `app -o json` prints.
type appReport struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Health is the worst that it can be, and Reported is what the Application's status says.
	Health     health.HealthStatusCode `json:"health"`
	Reported   health.HealthStatusCode `json:"reported"`
	Conditions []string                `json:"conditions"`
	Resources  []judge.Verdict         `json:"resources"`
	// Causes are what is wrong at the bottom, below child Applications and owners.
	Causes []judge.Culprit `json:"causes"`
	// Sync is the last one, unless it succeeded.
	Sync    *syncReport `json:"sync,omitempty"`
	NoCheck []string    `json:"noCheck"`
	NotRead []string    `json:"notRead"`
}

type syncReport struct {
	Phase   synccommon.OperationPhase `json:"phase"`
	Message string                    `json:"message"`
	// WaitsFor are the resources and hooks that a running sync has applied, and not yet seen Healthy.
	WaitsFor []judge.Verdict `json:"waitsFor"`
}

func newAppCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "app [NAME]",
		Short: "Show why a live Application is not Healthy, and what its sync waits for",
		Long: `Read an Application and its live resources, and show those that are not Healthy, by which check and why; what a
running sync waits for; and which kinds have no check. It goes down through child Applications and owners to the cause,
such as a Pod. With no name it sums up all Applications by cause. It changes nothing.

The settings are the cluster's, unless --argocd-cm-path is given. NAME may be NAMESPACE/NAME. What your kubeconfig
cannot reach or may not list is reported as not read, and makes the Application Unknown, unless its kind has no check.`,
		Example: `  argocd-health app shop -n argocd

  # The whole fleet, by cause
  argocd-health app -n argocd -A

  # On a cluster that runs stock Argo CD
  argocd-health app shop -n argocd --target stock

  # With a fix that is not applied yet
  argocd-health app shop -n argocd --argocd-cm-path argocd-cm.yaml`,
		Args: cobra.MaximumNArgs(1),
	}
	s.addOutputFlag(cmd)
	target, apps := targetFlag(cmd), newAppSource(cmd, source)

	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		source.fromCluster = true
		parsed, err := source.load(cmd.Context(), nil, target())
		if err != nil {
			return err
		}
		j := target().New(parsed)
		found, err := apps.read(cmd.Context(), names, j)
		if err != nil {
			return err
		}
		tracer := apps.tracer(cmd.Context(), target(), j)
		if len(names) == 0 {
			report := newFleetReport(j, tracer, found)
			apps.printNotes()
			return s.finish(report, func() { printFleet(s, report) }, len(report.Causes) > 0)
		}
		app := found[0]
		trails := tracer.Trace(j, app)
		apps.printNotes()
		report := newAppReport(j, app, trails)
		return s.finish(report, func() { printApp(s, report, j.Application(app).Health, trails, target()) }, report.Health != health.HealthStatusHealthy)
	}
	return cmd
}

func newAppReport(j *judge.Judge, app *live.Application, trails []judge.Trail) appReport {
	judged := j.Application(app)
	report := appReport{
		Namespace: app.Namespace, Name: app.Name, Health: judged.Health[0], Reported: app.Status.Health.Status,
		Conditions: []string{}, Resources: judged.Verdicts, Causes: judge.Culprits(trails), NoCheck: []string{}, NotRead: notRead(app, j),
	}
	for _, condition := range app.Status.Conditions {
		report.Conditions = append(report.Conditions, condition.Type+": "+condition.Message)
	}
	verdicts := map[judge.Resource]judge.Verdict{}
	for i, v := range judged.Verdicts {
		hasNone := v.Check == "" || v.Check == string(healthmatch.SourceGenericDefault) && v.Status == ""
		if verdicts[v.Resource] = v; hasNone && (app.Resources[i].Live != nil || app.Resources[i].Withheld && v.Status == "") {
			report.NoCheck = append(report.NoCheck, kindName(v.Resource))
		}
	}
	slices.Sort(report.NoCheck)
	report.NoCheck = slices.Compact(report.NoCheck)

	state := app.Status.OperationState
	if state == nil || state.Phase.Successful() {
		return report
	}
	report.Sync = &syncReport{Phase: state.Phase, Message: state.Message, WaitsFor: []judge.Verdict{}}
	if state.Phase.Completed() || state.SyncResult == nil {
		return report
	}
	for _, task := range state.SyncResult.Resources {
		if task.HookPhase != synccommon.OperationRunning {
			continue
		}
		name := judge.Resource{Group: task.Group, Kind: task.Kind, Namespace: task.Namespace, Name: task.Name}
		v, ok := verdicts[name]
		if !ok {
			// A sync's result gives the destination's namespace even to a resource that has none.
			v, ok = verdicts[judge.Resource{Group: task.Group, Kind: task.Kind, Name: task.Name}]
		}
		if !ok {
			v = judge.Verdict{Resource: name, Message: "not among the Application's resources yet"}
		}
		report.Sync.WaitsFor = append(report.Sync.WaitsFor, v)
	}
	return report
}

func printApp(s *streams, report appReport, possible []health.HealthStatusCode, trails []judge.Trail, target judge.Target) {
	fmt.Fprintf(s.out, "Application %s is %s\n", output.Safe(report.Namespace+"/"+report.Name), s.paintStatuses(possible...))
	if !slices.Contains(possible, report.Reported) && len(report.NotRead) == 0 {
		output.Linef(s.out, "Its status says %s: the controller may be behind, have other settings, or not be the %s build (see --target).",
			cmp.Or(report.Reported, "nothing"), target)
	}
	for _, condition := range report.Conditions {
		output.Linef(s.out, "%s", condition)
	}
	unwell := slices.DeleteFunc(slices.Clone(report.Resources), func(v judge.Verdict) bool { return !v.IsUnwell() })
	if len(unwell) > 0 {
		fmt.Fprintf(s.out, "\nNot Healthy, %d of %s:\n", len(unwell), count(len(report.Resources), "resource"))
		s.printVerdicts(unwell)
	}
	printTrails(s, trails)
	if sync := report.Sync; sync != nil {
		fmt.Fprintln(s.out)
		output.Linef(s.out, "Sync %s: %s", sync.Phase, sync.Message)
		if len(sync.WaitsFor) > 0 {
			fmt.Fprintln(s.out, "It waits for:")
			s.printVerdicts(sync.WaitsFor)
		}
	}
	if len(report.NoCheck)+len(report.NotRead) > 0 {
		fmt.Fprintln(s.out)
	}
	if len(report.NoCheck) > 0 {
		output.Linef(s.out, "No check, so no health: %s", strings.Join(report.NoCheck, ", "))
	}
	for _, reason := range report.NotRead {
		output.Linef(s.out, "Not read: %s", reason)
	}
}
