package commands

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/cache"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
)

// This file is how every command reads resources from files, and prints their verdicts.

// readResources returns the resources in paths and the Applications among them, and warns of what a user could take for
// more than it is.
func (s *streams) readResources(paths []string, instead string) ([]*unstructured.Unstructured, live.Manifests, error) {
	var objs []*unstructured.Unstructured
	err := s.resources().Each(paths, func(obj *unstructured.Unstructured) { objs = append(objs, obj) })
	var applications []string
	given := live.Among(objs)
	for _, obj := range objs {
		if live.IsApplication(obj) && (given[obj] == nil || slices.ContainsFunc(given[obj].Resources, func(r live.Resource) bool { return r.Live == nil })) {
			applications = append(applications, obj.GetName())
		}
	}
	switch {
	case err != nil:
	case len(objs) == 0:
		s.warnf("the list of resources is empty")
	case len(applications) == 1:
		s.warnLastf("the resources of the Application %s were not judged; for those, run: argocd-health %s %[1]s", applications[0], instead)
	case len(applications) > 1:
		s.warnLastf("the resources of the %d Applications were not judged; for those, run: argocd-health %s NAME", len(applications), instead)
	}
	return objs, given, err
}

func (s *streams) verdictHeader() []string {
	return []string{"KIND", "NAME", s.palette.Paint(output.Plain, "STATUS"), "CHECK", "MESSAGE"}
}

func (s *streams) printVerdicts(verdicts []judge.Verdict) {
	rows := [][]string{s.verdictHeader()}
	for _, v := range verdicts {
		rows = append(rows, s.healthRows(nameCells(v.Resource), v.Possible()...)...)
	}
	output.WriteTable(s.out, rows)
}

func nameCells(r judge.Resource) []string {
	return []string{output.Safe(kindName(r)), output.Safe(cmp.Or(qualifiedName(r), "-"))}
}

// healthRows has a row for each health that a resource can have. The first starts with lead, and the others with "or".
func (s *streams) healthRows(lead []string, possible ...judge.Health) (rows [][]string) {
	for _, h := range possible {
		rows = append(rows, append(lead, s.paintStatuses(h.Status), output.Safe(cmp.Or(h.Check, "-")), output.Safe(remark(h))))
		lead = append(make([]string, len(lead)-1), "  or")
	}
	return rows
}

var statusColors = map[health.HealthStatusCode]output.Color{
	health.HealthStatusHealthy:     output.Green,
	health.HealthStatusSuspended:   output.Magenta,
	health.HealthStatusProgressing: output.Cyan,
	health.HealthStatusMissing:     output.Yellow,
	health.HealthStatusDegraded:    output.Red,
	health.HealthStatusUnknown:     output.Yellow,
}

// paintStatuses writes "Degraded or Healthy".
func (s *streams) paintStatuses(statuses ...health.HealthStatusCode) string {
	painted := make([]string, len(statuses))
	for i, status := range statuses {
		color, ok := statusColors[status]
		if !ok {
			color, status = output.Plain, "-"
		}
		painted[i] = s.palette.Paint(color, string(status))
	}
	return strings.Join(painted, " or ")
}

func kindName(r judge.Resource) string {
	return keys.Name(schema.GroupKind{Group: r.Group, Kind: r.Kind})
}

func qualifiedName(r judge.Resource) string {
	return cache.NewObjectName(r.Namespace, r.Name).String()
}

func remark(h judge.Health) string {
	if h.Blank {
		h.Message = "(a blank status: it counts as Healthy, but a wave waits for it)"
	}
	if h.NotCounted == "" {
		return h.Message
	}
	return fmt.Sprintf("(not counted: %s) %s", h.NotCounted, h.Message)
}
