// Package healthreport tells people what the health checks did. It sums up failed checks for an Application's status,
// and logs them.
//
// What goes into the status is bounded in size, and does not depend on the order in which resources were judged.
package healthreport

import "cmp"

// Resource identifies a resource of an Application.
type Resource struct {
	Group, Kind, Namespace, Name string
}

// Compare gives the order in which resources are reported.
func (r Resource) Compare(other Resource) int {
	return cmp.Or(
		cmp.Compare(r.Group, other.Group),
		cmp.Compare(r.Kind, other.Kind),
		cmp.Compare(r.Namespace, other.Namespace),
		cmp.Compare(r.Name, other.Name),
	)
}
