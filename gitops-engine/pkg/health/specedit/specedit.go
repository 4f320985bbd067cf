// Package specedit says when the spec of an object was last changed.
package specedit

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Last returns the newest write by a manager of the spec, or the zero time if there was none since the creation.
func Last(obj metav1.Object) (last time.Time) {
	for _, entry := range obj.GetManagedFields() {
		if entry.Subresource != "" || entry.Time == nil || !entry.Time.After(last) || !entry.Time.After(obj.GetCreationTimestamp().Time) {
			continue
		}
		// An entry that lists no fields may have set the spec.
		if entry.FieldsV1 == nil || strings.Contains(entry.FieldsV1.GetRawString(), `"f:spec"`) {
			last = entry.Time.Time
		}
	}
	return last
}
