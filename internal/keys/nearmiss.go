package keys

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// longName is the length from which a difference of one letter is taken for a typo. Short names, such as Role and
// Rule, can both be real.
const longName = 8

var (
	version = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)
	// kindFirst matches the spelling of kubectl, such as deployments.apps.
	kindFirst = regexp.MustCompile(`\.[a-z][a-z0-9]*$`)
)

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

// fit compares the group or the kind in a key with the real one. slip is empty if they match.
type fit struct {
	meant, slip string
	doubtful    bool
}

// NearMiss reports whether key nearly matches gk.
func NearMiss(key string, gk schema.GroupKind) (Miss, bool) {
	written, slip := read(key)
	kind, ok := fitKind(written, gk)
	if !ok {
		return Miss{}, false
	}
	group, ok := fitGroup(written.Group, gk.Group)
	slips := slices.DeleteFunc([]string{slip, group.slip, kind.slip}, func(slip string) bool { return slip == "" })
	if !ok || len(slips) == 0 || written.Group == "*" && group.slip != "" && kind.slip != "" || Matches(key, gk) {
		return Miss{}, false
	}
	return Miss{Meant: Name(schema.GroupKind{Group: group.meant, Kind: kind.meant}), slips: slips, doubtful: group.doubtful || kind.doubtful}, true
}

// read splits a key into a group and a kind. slip is the mistake that this assumes, if any.
func read(key string) (written schema.GroupKind, slip string) {
	switch parts, i := strings.Split(key, "/"), strings.LastIndexAny(key, "_."); {
	case len(parts) == 3 && version.MatchString(parts[1]):
		return schema.GroupKind{Group: parts[0], Kind: parts[2]}, "a key has no version"
	case len(parts) == 2 && parts[0] == "":
		return ParseName(key), "a kind in the core group has no slash"
	case len(parts) > 1 || i < 0:
		return ParseName(key), ""
	case kindFirst.MatchString(key):
		return schema.ParseGroupKind(key), "the group comes before the kind"
	default:
		return schema.GroupKind{Group: key[:i], Kind: key[i+1:]}, fmt.Sprintf("%q does not part the group from the kind", key[i:i+1])
	}
}

func fitKind(key, gk schema.GroupKind) (fit, bool) {
	if key.Kind == gk.Kind || key.Kind == "*" || !IsExact(key.Kind) && Matches(key.Kind, schema.GroupKind{Kind: gk.Kind}) {
		return fit{meant: key.Kind}, true
	}
	near := fit{meant: gk.Kind, slip: fmt.Sprintf("the kind is %q, not %q", gk.Kind, key.Kind)}
	written, kind := strings.ToLower(key.Kind), strings.ToLower(gk.Kind)
	switch {
	case written == kind, written == kind+"s", written == kind+"es", written == strings.TrimSuffix(kind, "y")+"ies":
		// A capitalised plural may be another group's own kind, as Endpoints is.
		near.doubtful = written != kind && written != key.Kind && !IsExact(key.Group)
		return near, true
	case Resembles(1, written, kind):
		const digits = "0123456789"
		near.doubtful = len(kind) < longName && key.Group != gk.Group || strings.TrimRight(written, digits) == strings.TrimRight(kind, digits)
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
