package lint

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/script"
)

// maxOrderRuns bounds the runs of one script in the search for an order that matters.
const maxOrderRuns = 2000

// loneTypes are conditions that Strimzi writes in place of all others.
var loneTypes = []string{"ReconciliationPaused", "Unmanaged"}

// condition is an item of status.conditions. Reason is empty for one that the script does not know.
type condition struct {
	Type, Status, Reason string
	// isLater tells two conditions apart for a script that sorts them by time.
	isLater bool
}

func (c condition) String() string {
	if c.Reason != "" {
		return c.Type + "=" + c.Status + " (" + c.Reason + ")"
	}
	return c.Type + "=" + c.Status
}

func (c condition) fields() map[string]any {
	at := "2025-01-01T00:00:01Z"
	if c.isLater {
		at = "2025-01-01T00:00:02Z"
	}
	return map[string]any{
		"type": c.Type, "status": c.Status, "reason": cmp.Or(c.Reason, "Example"), "message": "example",
		"observedGeneration": int64(1), "lastTransitionTime": at, "lastUpdateTime": at,
	}
}

// orderDependence is two conditions that are Healthy in this order alone.
type orderDependence struct {
	first, second condition
	reversed      health.HealthStatusCode
}

// findOrderDependence pairs each condition that is Healthy by itself with each of another type, in both orders.
func findOrderDependence(r rule, gk schema.GroupKind, loaded *script.Script) *orderDependence {
	// Some operators append a condition at each change, so that the last one is the present.
	if !slices.Contains(loaded.Strings(), "conditions") || loaded.TakesLast("conditions") {
		return nil
	}
	// Stock's runtime would give the same, and takes far longer to start.
	j, runsLeft := judge.Patched.ForScript(r.text, alone+r.Script, r.UseOpenLibs), maxOrderRuns
	verdict := func(conditions ...condition) health.HealthStatusCode {
		if runsLeft--; runsLeft < 0 {
			return ""
		}
		result := j.Results(withConditions(gk, conditions...), time.Time{})[0]
		if result.Err != nil {
			runsLeft -= maxOrderRuns / 8 // It may have run to its limit.
		}
		if result.Err != nil || result.Status == nil {
			return ""
		}
		return result.Status.Status
	}
	all := conditionsOf(loaded)
	for _, good := range all {
		if verdict(good) != health.HealthStatusHealthy {
			continue
		}
		for _, other := range all {
			if other.isLater = true; !mayCoexist(good, other) {
				continue
			}
			switch forward, backward := verdict(good, other), verdict(other, good); {
			case forward == backward || forward == "" || backward == "":
			case forward == health.HealthStatusHealthy:
				return &orderDependence{good, other, backward}
			case backward == health.HealthStatusHealthy:
				return &orderDependence{other, good, forward}
			}
		}
	}
	return nil
}

// conditionsOf returns the conditions that a script may tell apart.
func conditionsOf(loaded *script.Script) (all []condition) {
	types, reasons := loaded.Expected("type"), loaded.Expected("reason")
	if len(types) == 0 {
		// A script that goes by the reason alone is for a kind with one condition.
		types, reasons = []string{"Ready", "Synced"}, nil
	}
	if len(types) == 1 {
		types = append(types, "Other") // For what an "else" catches.
	}
	for _, reason := range append([]string{""}, reasons...) {
		if len(all) >= maxOrderRuns {
			break
		}
		for _, typ := range types {
			for _, status := range []string{"True", "False", "Unknown"} {
				all = append(all, condition{Type: typ, Status: status, Reason: reason})
			}
		}
	}
	return all
}

// mayCoexist is false for two conditions whose names say that no resource has both.
func mayCoexist(a, b condition) bool {
	if slices.Contains(loneTypes, a.Type) || slices.Contains(loneTypes, b.Type) {
		return false
	}
	return a.Type != b.Type && (a.Status != b.Status || !isOpposite(a.Type, b.Type) && !isOpposite(b.Type, a.Type))
}

func isOpposite(good, bad string) bool {
	if prefix, ok := strings.CutSuffix(strings.ToLower(bad), strings.ToLower(good)); ok {
		return slices.Contains([]string{"not", "un", "in", "partially"}, prefix)
	}
	return slices.Contains([]string{"Failed", "Failure"}, bad) && slices.Contains([]string{"Complete", "Completed", "Succeeded", "Success", "Successful"}, good) ||
		bad == "Denied" && good == "Approved"
}
