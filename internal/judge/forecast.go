package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/cache"

	"argocd-health/internal/live"
	"argocd-health/internal/output"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// A check reads a child Application's status, which the running controller wrote. This file puts in its place what the
// Judge's build would write.

const (
	// maxRounds ends the judging of Applications that hold each other, if their scripts never let them settle.
	maxRounds = 20
	// stockFailure starts the ComparisonError that stock sets for a failed check.
	stockFailure = "error setting app health: "
)

// Application judges the live resources of app, after those of the children below it. What could not be read is Unknown.
func (j *Judge) Application(app *live.Application) Application {
	if judged, ok := j.applications[app]; ok {
		return judged
	}
	family := slices.DeleteFunc(live.WithDescendants(app), func(member *live.Application) bool { return j.applications[member].Health != nil })
	// In a cycle a child starts with the status that it has, as it does in the controller. Otherwise one round is enough.
	judgedAt, changedAt, clock := map[*live.Application]int{}, map[*live.Application]int{}, 0
	for range maxRounds {
		start := clock
		for _, member := range family {
			if judgedAt[member] > 0 && !slices.ContainsFunc(member.Resources, func(r live.Resource) bool { return changedAt[r.Child] > judgedAt[member] }) {
				continue
			}
			clock++
			judged := j.judgeResources(member)
			if judgedAt[member] = clock; !slices.Equal(judged.Health, j.applications[member].Health) {
				changedAt[member] = clock
			}
			j.applications[member] = judged
		}
		if clock == start {
			break
		}
	}
	return j.applications[app]
}

// childVerdict judges obj, the manifest of child, with each health that child can have. With no child it is Verdict.
func (j *Judge) childVerdict(obj *unstructured.Unstructured, child *live.Application) Verdict {
	judged, ok := j.applications[child]
	if !ok || child.NotRead != "" {
		return j.Verdict(obj)
	}
	statuses := judged.Health
	if read := slices.DeleteFunc(slices.Clone(judged.Verdicts), func(v Verdict) bool { return v.NotRead && v.NotCounted == "" }); len(read) < len(judged.Verdicts) {
		// What was not read may be the reason for the status that it has, so it is taken to get no better.
		statuses = Overall(append(read, Verdict{Status: child.Status.Health.Status}))
	}
	var possible []Health
	for _, status := range statuses {
		for _, h := range j.Verdict(j.withHealth(obj, status, judged.Verdicts)).Possible() {
			if !slices.Contains(possible, h) {
				possible = append(possible, h)
			}
		}
	}
	return verdictOf(obj, possible)
}

// withHealth returns an Application as the controller would leave it, given these verdicts on its resources.
func (j *Judge) withHealth(app *unstructured.Unstructured, status health.HealthStatusCode, verdicts []Verdict) *unstructured.Unstructured {
	app = app.DeepCopy()
	conditions, _, _ := unstructured.NestedSlice(app.Object, "status", "conditions")
	conditions = slices.DeleteFunc(conditions, func(condition any) bool {
		fields, _ := condition.(map[string]any)
		message, _ := fields["message"].(string)
		return strings.HasPrefix(message, stockFailure)
	})
	var causes []string
	for _, v := range verdicts {
		if v.NotCounted != "" || v.NotRead || status == health.HealthStatusHealthy || !v.canBe(status) {
			continue
		}
		causes = append(causes, fmt.Sprintf("%s:%s", strings.TrimPrefix(v.Group+"/"+v.Kind, "/"), cache.NewObjectName(v.Namespace, v.Name)))
		if j.stock != nil && v.Failed && status == v.Status {
			conditions = append(conditions, map[string]any{"type": appv1.ApplicationConditionComparisonError, "message": stockFailure + v.Message})
		}
	}
	// The errors are for a status that is not a map, and such an Application is never a child.
	if _, had, _ := unstructured.NestedFieldNoCopy(app.Object, "status", "conditions"); had || len(conditions) > 0 {
		_ = unstructured.SetNestedSlice(app.Object, conditions, "status", "conditions")
	}
	if stored, _, _ := unstructured.NestedString(app.Object, "status", "health", "status"); stored != string(status) {
		written := map[string]string{"status": string(status)}
		if len(causes) > 0 {
			written["message"] = "Caused by " + output.List(causes)
		}
		_ = unstructured.SetNestedStringMap(app.Object, written, "status", "health")
	}
	return app
}
