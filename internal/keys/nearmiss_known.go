package keys

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// NearMissOfKnown reports whether key was clearly meant for a kind that Argo CD knows. Doubtful misses do not count,
// because the key may be right for a custom kind.
func NearMissOfKnown(key string) (Miss, bool) {
	written := ParseName(key)
	groupIsKnown := false
	for _, gk := range KnownKinds() {
		if Matches(key, gk) {
			return Miss{}, false
		}
		groupIsKnown = groupIsKnown || gk.Group == written.Group && gk.Group != ""
	}
	family := families(written)
	groupIsKnown = groupIsKnown || slices.ContainsFunc(family, func(gk schema.GroupKind) bool { return Matches(key, gk) })

	var best Miss
	for _, gk := range slices.Concat(KnownKinds(), family) {
		if IsRetiredGroup(gk.Group) || groupIsKnown && IsExact(written.Group) && gk.Group != written.Group {
			continue
		}
		if miss, ok := NearMiss(key, gk); ok && !miss.doubtful && (best.Meant == "" || len(miss.slips) < len(best.slips)) {
			best = miss
		}
	}
	return best, best.Meant != ""
}

// families moves written into the group of each wildcard built-in script, whose kinds no list has. For *.upbound.io/*,
// s3.aws.upbond.io/Bucket becomes s3.aws.upbound.io/Bucket.
func families(written schema.GroupKind) []schema.GroupKind {
	var all []schema.GroupKind
	for _, key := range BuiltinWildcards() {
		group, wild := strings.CutPrefix(ParseName(key).Group, "*.")
		if wild {
			head := strings.TrimSuffix(written.Group, lastLabels(written.Group, strings.Count(group, ".")+1))
			if head == "" {
				continue
			}
			group = strings.ReplaceAll(head, "*", "example") + group
		}
		if written.Group != "" && written.Group != "*" {
			all = append(all, schema.GroupKind{Group: group, Kind: strings.ReplaceAll(written.Kind, "*", "Example")})
		}
	}
	return all
}
