package keys

import (
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// longName is the length from which a difference of one letter is taken for a typo. Short names, such as Role and
// Rule, can both be real.
const longName = 8

var version = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// Miss is how a key fails to match.
type Miss struct {
	// Meant is the corrected key.
	Meant string
	// slips describe the mistakes.
	slips []string
	// doubtful marks a difference that two real kinds could well have.
	doubtful bool
}

// Why lists the mistakes.
func (m Miss) Why() string {
	return strings.Join(m.slips, ", and ")
}

// reading is one way to split a key into a group and a kind. slip is the mistake that this assumes, if any.
type reading struct{ group, kind, slip string }

// fit compares the group or the kind in a key with the real one. slip is empty if they match.
type fit struct {
	meant, slip string
	doubtful    bool
}

// NearMiss reports whether key nearly matches gk.
func NearMiss(key string, gk schema.GroupKind) (Miss, bool) {
	for _, r := range readings(key) {
		kind, ok := fitKind(r, gk)
		if !ok {
			continue
		}
		group, ok := fitGroup(r.group, gk.Group)
		if !ok || r.group == "*" && group.slip != "" && kind.slip != "" {
			continue
		}
		miss := Miss{Meant: Name(schema.GroupKind{Group: group.meant, Kind: kind.meant}), doubtful: group.doubtful || kind.doubtful}
		for _, slip := range []string{r.slip, group.slip, kind.slip} {
			if slip != "" {
				miss.slips = append(miss.slips, slip)
			}
		}
		if len(miss.slips) > 0 && !Matches(key, gk) {
			return miss, true
		}
	}
	return Miss{}, false
}

func readings(key string) []reading {
	switch parts := strings.Split(key, "/"); {
	case len(parts) == 3 && version.MatchString(parts[1]):
		return []reading{{parts[0], parts[2], "a key has no version"}}
	case len(parts) == 2 && parts[0] == "":
		return []reading{{"", parts[1], "a kind in the core group has no slash"}}
	case len(parts) == 2:
		return []reading{{parts[0], parts[1], ""}}
	}
	all := []reading{{"", key, ""}}
	if i := strings.LastIndexAny(key, "_."); i >= 0 {
		all = append(all, reading{key[:i], key[i+1:], fmt.Sprintf("%q does not part the group from the kind", key[i:i+1])})
	}
	if kind, group, ok := strings.Cut(key, "."); ok {
		all = append(all, reading{group, kind, "the group comes before the kind"})
	}
	return all
}

func fitKind(r reading, gk schema.GroupKind) (fit, bool) {
	if r.kind == gk.Kind || r.kind == "*" || !IsExact(r.kind) && Matches(r.kind, schema.GroupKind{Kind: gk.Kind}) {
		return fit{meant: r.kind}, true
	}
	near := fit{meant: gk.Kind, slip: fmt.Sprintf("the kind is %q, not %q", gk.Kind, r.kind)}
	written, kind := strings.ToLower(r.kind), strings.ToLower(gk.Kind)
	switch {
	case written == kind, written == kind+"s", written == kind+"es", written == strings.TrimSuffix(kind, "y")+"ies":
		// A capitalised plural may be another group's own kind, as Endpoints is.
		near.doubtful = written != kind && written != r.kind && !IsExact(r.group)
		return near, true
	case Resembles(1, written, kind):
		const digits = "0123456789"
		near.doubtful = len(kind) < longName && r.group != gk.Group || strings.TrimRight(written, digits) == strings.TrimRight(kind, digits)
		return near, true
	}
	near.doubtful = true
	return near, len(kind) >= longName && Resembles(2, written, kind)
}

func fitGroup(written, group string) (fit, bool) {
	near := fit{meant: group, slip: fmt.Sprintf("the group is %q, not %q", group, written)}
	switch {
	case written == group:
		return fit{meant: written}, true
	case group == "" && written == "*":
		return fit{slip: `"*/" does not match the core group`}, true
	case group == "":
		return fit{slip: "a kind in the core group is written alone"}, written == "core" || written == "v1"
	case written == "":
		return fit{meant: group, slip: "the group is missing"}, true
	case IsExact(written):
		// A custom group must have a dot, so one without can only be a slip.
		dotless := !strings.Contains(written, ".")
		if dotless && strings.HasPrefix(group, written+".") {
			return near, true
		}
		// Some of Kubernetes' groups end in k8s.io, and some do not.
		if written == group+".k8s.io" || written == strings.Replace(group, ".k8s.io", ".io", 1) {
			return near, true
		}
		near.doubtful = !Resembles(1, written, group) || len(group) < longName && !dotless
		return near, Resembles(1, written, group) || len(group) >= longName && Resembles(2, written, group)
	case Matches(written+"/K", schema.GroupKind{Group: group, Kind: "K"}):
		return fit{meant: written}, true
	case written == "*."+group:
		return fit{meant: group, slip: fmt.Sprintf("%q matches only the groups below %q", written, group), doubtful: true}, true
	}
	suffix, ok := strings.CutPrefix(written, "*.")
	tail := lastLabels(group, strings.Count(suffix, ".")+1)
	near = fit{meant: "*." + tail, slip: fmt.Sprintf("the group ends in %q, not %q", tail, suffix), doubtful: len(tail) < longName}
	return near, ok && tail != group && Resembles(1, suffix, tail)
}

func lastLabels(group string, count int) string {
	labels := strings.Split(group, ".")
	return strings.Join(labels[max(0, len(labels)-count):], ".")
}
