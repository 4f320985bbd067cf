package healthcheck

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Changed reports whether a resource of a kind may be judged differently after than before.
func Changed(before, after *Checks, gk schema.GroupKind) bool {
	return !slices.Equal(before.Reachable(gk), after.Reachable(gk))
}
