// Package healthreport words what went into an Application's health. The words are stored in the Application's status,
// so they are bounded in size, and do not depend on the order in which resources were looked at.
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
