package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/output"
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
ignores, are shown but not counted.`,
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
	wantsJSON, target, useOpenLibs := outputFlag(cmd), targetFlag(cmd), openLibsFlag(cmd)
	scriptPath := cmd.Flags().String("script", "", "Judge every resource by this Lua file, in place of settings")
	failOn := (&choices[health.HealthStatusCode]{
		allowed: []health.HealthStatusCode{
			health.HealthStatusHealthy, health.HealthStatusSuspended, health.HealthStatusProgressing,
			health.HealthStatusMissing, health.HealthStatusDegraded, health.HealthStatusUnknown,
		},
		chosen: []health.HealthStatusCode{health.HealthStatusDegraded, health.HealthStatusUnknown},
	}).register(cmd, "fail-on", "", `Statuses of a counted resource that give exit 1, or "none"`)

	chooseJudge := func(ctx context.Context, paths []string) (func(*unstructured.Unstructured) judge.Verdict, error) {
		if !cmd.Flags().Changed("script") {
			parsed, err := source.load(ctx, paths, target())
			if err != nil {
				return nil, err
			}
			return target().New(parsed).Verdict, nil
		}
		if source.isSet() {
			return nil, usageError(cmd, errors.New("give --script or settings, not both"))
		}
		file, err := input.Read(*scriptPath, s.in)
		lone := newLoneScript(cmd, file, target(), *useOpenLibs)
		return func(obj *unstructured.Unstructured) judge.Verdict {
			v := lone.Verdict(obj)
			if !v.Failed {
				lone.warnOfLibraries(s, obj)
			}
			return v
		}, err
	}

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		verdictOf, err := chooseJudge(cmd.Context(), paths)
		if err != nil {
			return err
		}
		verdicts := []judge.Verdict{}
		if err := s.eachResource(paths, "app", func(obj *unstructured.Unstructured) { verdicts = append(verdicts, verdictOf(obj)) }); err != nil {
			return err
		}

		if overall := judge.Overall(verdicts); wantsJSON() {
			err = output.WriteJSON(s.out, checkReport{Health: overall[0], Resources: verdicts})
		} else {
			s.printVerdicts(verdicts)
			fmt.Fprintf(s.out, "\nOverall: %s\n", s.paintStatuses(overall))
		}
		fails := func(h judge.Health) bool { return h.NotCounted == "" && failOn.has(h.Status) }
		if err == nil && slices.ContainsFunc(verdicts, func(v judge.Verdict) bool { return slices.ContainsFunc(v.Possible(), fails) }) {
			return errFailed
		}
		return err
	}
	return cmd
}
