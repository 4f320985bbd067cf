package healthcheck

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// fields is a map in an object of any kind. A field of the wrong type counts as absent.
type fields map[string]any

func (f fields) child(name string) fields {
	child, _ := f[name].(map[string]any)
	return child
}

func (f fields) children(name string) []fields {
	items, _ := f[name].([]any)
	children := make([]fields, 0, len(items))
	for _, item := range items {
		if child, ok := item.(map[string]any); ok {
			children = append(children, child)
		}
	}
	return children
}

func (f fields) text(name string) string {
	text, _ := f[name].(string)
	return text
}

func (f fields) is(name string, value bool) bool {
	return f[name] == value
}

// wholeNumber never parses a string: Argo Rollouts has kept hashes in observedGeneration, some of them all digits.
func (f fields) wholeNumber(name string) int64 {
	switch number := f[name].(type) {
	case int64:
		return number
	case int:
		return int64(number)
	case float64:
		if whole := int64(number); float64(whole) == number {
			return whole
		}
	}
	return 0
}

func (f fields) conditions() []fields {
	return slices.DeleteFunc(f.children("conditions"), func(c fields) bool { return c.text("type") == "" })
}

// truth reads the status of a condition as True, False or Unknown.
func (f fields) truth() metav1.ConditionStatus {
	switch {
	case f.is("status", true) || strings.EqualFold(f.text("status"), "true"):
		return metav1.ConditionTrue
	case f.is("status", false) || strings.EqualFold(f.text("status"), "false"):
		return metav1.ConditionFalse
	}
	return metav1.ConditionUnknown
}

func isPausedCondition(c fields) bool {
	return (c.text("type") == "Paused" || c.text("type") == "Suspended") && c.truth() == metav1.ConditionTrue
}

// pausedBy returns the field of the spec that pauses obj, if there is one.
func pausedBy(obj *unstructured.Unstructured) string {
	for _, name := range []string{"paused", "suspend"} {
		if fields(obj.Object).child("spec").is(name, true) {
			return "spec." + name
		}
	}
	return ""
}
