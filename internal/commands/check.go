package commands

import (
	"errors"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/neighbours"
)

// checkReport is what `check -o json` prints.
type checkReport struct {
	// Health is the worst that it can be.
	Health    health.HealthStatusCode `json:"health"`
	Resources []judge.Verdict         `json:"resources"`
}

func newCheckCommand(s *streams, source *settingsSource) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Judge resources as the controller would",
		Long: `Print each resource's health and the check that judged it, and then the health of an Application that holds them.

A FILE is YAML or JSON, a directory of such files, or "-" for standard input. Hooks, and resources that the Application
ignores, are shown but not counted. The resources are each other's neighbours: a script can ask for another's health,
and a Progressing one is Degraded when something that it owns has failed.`,
		Example: `  # With the built-in checks
  argocd-health check deployment.yaml

  # Live resources, with rules that are not applied yet
  kubectl get managed -o yaml --show-managed-fields | argocd-health check - --argocd-cm-path argocd-cm.yaml

  # With a script that you are writing
  argocd-health check --script health.lua database.yaml

  # Fail also while something is not ready
  argocd-health check resources/ --fail-on Degraded,Unknown,Progressing -o json`,
		Args: needs(`a file, a directory, or "-" for standard input`),
	}
	s.addOutputFlag(cmd)
	target, useOpenLibs := targetFlag(cmd), openLibsFlag(cmd)
	scriptPath := cmd.Flags().String("script", "", "Judge every resource by this Lua file, in place of settings")
	failOn := (&choices[health.HealthStatusCode]{
		allowed: []health.HealthStatusCode{
			health.HealthStatusHealthy, health.HealthStatusSuspended, health.HealthStatusProgressing,
			health.HealthStatusMissing, health.HealthStatusDegraded, health.HealthStatusUnknown,
		},
		chosen: []health.HealthStatusCode{health.HealthStatusDegraded, health.HealthStatusUnknown},
	}).register(cmd, "fail-on", "", `Statuses of a counted resource that give exit 1, or "none"`)

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		byScript := cmd.Flags().Changed("script")
		if byScript && source.isSet() {
			return usageError(cmd, errors.New("give --script or settings, not both"))
		}
		parsed, err := source.load(cmd.Context(), paths, target())
		if err != nil {
			return err
		}
		j := target().New(parsed)
		var lone *loneScript
		if byScript {
			file, err := input.Read(*scriptPath, s.in)
			if err != nil {
				return err
			}
			lone = newLoneScript(cmd, file, target(), *useOpenLibs)
			j = lone.Judge
		}

		objs, _, err := s.readResources(paths, "app")
		if err != nil {
			return err
		}
		around, verdicts, fails := neighbours.In(objs), []judge.Verdict{}, false
		j = j.Among(around)
		for _, obj := range objs {
			v := j.Verdict(obj)
			verdicts = append(verdicts, v)
			fails = fails || slices.ContainsFunc(v.Possible(), func(h judge.Health) bool { return h.NotCounted == "" && failOn.has(h.Status) })
			if byScript && !v.Failed {
				lone.warnOfLibraries(s, obj, around)
			}
		}
		overall := judge.Overall(verdicts)
		return s.finish(checkReport{Health: overall[0], Resources: verdicts}, func() {
			s.printVerdicts(verdicts)
			fmt.Fprintf(s.out, "\nOverall: %s\n", s.paintStatuses(overall...))
		}, fails)
	}
	return cmd
}
