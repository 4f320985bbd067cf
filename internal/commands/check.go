package commands

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/util/lua/healthcheck"
)

// checkReport is what `check -o json` prints.
type checkReport struct {
	Health    health.HealthStatusCode `json:"health"`
	Resources []verdict               `json:"resources"`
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
  kubectl get managed -o yaml | argocd-health check - --argocd-cm-path argocd-cm.yaml

  # Fail also while something is not ready
  argocd-health check resources/ --fail-on Degraded,Unknown,Progressing -o json`,
		Args: needs(`a file, a directory, or "-" for standard input`),
	}
	wantsJSON := outputFlag(cmd)
	failOn := (&choices[health.HealthStatusCode]{
		allowed: []health.HealthStatusCode{
			health.HealthStatusHealthy, health.HealthStatusSuspended, health.HealthStatusProgressing,
			health.HealthStatusMissing, health.HealthStatusDegraded, health.HealthStatusUnknown,
		},
		chosen: []health.HealthStatusCode{health.HealthStatusDegraded, health.HealthStatusUnknown},
	}).register(cmd, "fail-on", "", `Statuses of a counted resource that give exit 1, or "none"`)

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		parsed, err := source.load(cmd.Context(), paths)
		if err != nil {
			return err
		}
		checks := healthcheck.For(parsed.Overrides)
		report := checkReport{Resources: []verdict{}}
		err = s.resources().Each(paths, func(obj *unstructured.Unstructured) {
			report.Resources = append(report.Resources, newVerdict(obj, checks.Judge(obj)))
		})
		if err != nil {
			return err
		}
		if len(report.Resources) == 0 {
			s.warnf("the list of resources is empty")
		}
		report.Health = overallHealth(report.Resources)

		if wantsJSON() {
			err = output.WriteJSON(s.out, report)
		} else {
			printCheck(s, report)
		}
		if err == nil && slices.ContainsFunc(report.Resources, func(v verdict) bool { return v.NotCounted == "" && failOn.has(v.Status) }) {
			return errFailed
		}
		return err
	}
	return cmd
}

func printCheck(s *streams, report checkReport) {
	rows := [][]string{{"KIND", "NAME", s.palette.Paint(output.Plain, "STATUS"), "CHECK", "MESSAGE"}}
	for _, v := range report.Resources {
		rows = append(rows, []string{
			output.Safe(keys.Name(schema.GroupKind{Group: v.Group, Kind: v.Kind})),
			output.Safe(cmp.Or(qualifiedName(v), "-")),
			s.paintStatus(v.Status),
			output.Safe(cmp.Or(v.Check, "-")),
			output.Safe(remark(v)),
		})
	}
	output.WriteTable(s.out, rows)
	fmt.Fprintf(s.out, "\nOverall: %s\n", s.paintStatus(report.Health))
}

func qualifiedName(v verdict) string {
	if v.Namespace == "" {
		return v.Name
	}
	return v.Namespace + "/" + v.Name
}

func remark(v verdict) string {
	if v.NotCounted == "" {
		return v.Message
	}
	return fmt.Sprintf("(not counted: %s) %s", v.NotCounted, v.Message)
}
