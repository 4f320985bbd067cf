package histories

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// history is an Application and what happens to it. It is drawn whole, so nothing that a controller does can change it.
type history struct {
	number    int
	resources []resource
	hook      *resource

	selfHeal, outOfSyncOnly bool
	retries                 int64
	// With slowRetries, a retry comes only when a move ends the backoff. Otherwise it comes at once.
	slowRetries bool

	commits []*commit
	// opening follows the first sync, moves has one for each round, and closing makes everything ready.
	opening, moves, closing []move
}

type resource struct {
	name, kind string
	// wave puts a PreSync hook before every other, and a PostSync hook after.
	wave         int
	phase        synccommon.HookType
	syncOptions  string
	ignoreHealth bool
}

type commit struct {
	// values has spec.value by resource.
	values    map[string]int
	suspended string
	// revisions is by group, once the commit is in a repository.
	revisions map[string]string
}

func drawHistory(random *rand.Rand, number int) *history {
	h := &history{
		number:   number,
		selfHeal: random.IntN(5) > 0, outOfSyncOnly: random.IntN(3) == 0,
		commits: []*commit{{values: map[string]int{}}},
	}
	h.retries = pick[int64](random, 0, 0, 1, 2, -1)
	h.slowRetries = h.retries < 0 || h.retries > 0 && random.IntN(2) == 0

	add := func(name, kind string, wave int) {
		h.resources = append(h.resources, resource{
			name: name, kind: kind, wave: wave,
			syncOptions:  pick(random, "", "", "", "Replace=true", "Force=true,Replace=true", "Force=true,Replace=true"),
			ignoreHealth: kind != plainKind && random.IntN(5) == 0,
		})
	}
	add("first", pick(random, checkedKinds...), 0)
	if random.IntN(3) == 0 {
		add("middle", pick(random, checkedKinds...), random.IntN(2))
	}
	add("last", pick(random, plainKind, plainKind, plainKind, pick(random, checkedKinds...)), pick(random, 0, 2, 2, 2, 2, 2, 2, 2))
	if random.IntN(5) < 2 {
		phase := pick(random, synccommon.HookTypePreSync, synccommon.HookTypeSync, synccommon.HookTypePostSync, synccommon.HookTypePostSync, synccommon.HookTypeSyncFail)
		wave := map[synccommon.HookType]int{synccommon.HookTypePreSync: -1, synccommon.HookTypeSync: random.IntN(2), synccommon.HookTypePostSync: 3}[phase]
		h.hook = &resource{name: "hook", kind: pick(random, plainKind, plainKind, pick(random, checkedKinds...)), phase: phase, wave: wave}
	}

	if random.IntN(4) > 0 {
		h.opening = []move{makeReady}
	}
	for round := range rounds {
		h.moves = append(h.moves, h.drawMove(random, round))
	}
	if h.head().suspended != "" {
		h.closing = append(h.closing, h.push("", ""))
	}
	h.closing = append(h.closing, finish)
	return h
}

func (h *history) drawMove(random *rand.Rand, round int) move {
	first, last, some := h.resources[0], h.resources[len(h.resources)-1], pick(random, h.resources...)
	switch n := random.IntN(100); {
	case n < 16:
		return h.push(pick(random, some, last).name, "")
	case n < 19:
		return h.push("", first.name)
	case n < 39:
		return drift(pick(random, some, last, last).name, "value")
	case n < 46:
		return drift(first.name, "ignored")
	case n < 53:
		return deleteResource(some.name)
	case n < 69:
		return report(pick(random, first, first, pick(random, h.all()...)).name, pick(random, statuses...))
	case n < 76:
		return terminate
	case n < 80:
		return syncByHand
	case n < 86 && h.slowRetries:
		return endBackoff
	case n >= 95 && round >= rounds-2:
		return deleteApplication
	default:
		return makeReady
	}
}

func (h *history) head() *commit {
	return h.commits[len(h.commits)-1]
}

// push adds a commit that changes one resource, or suspends one. Any commit resumes what the last one suspended.
func (h *history) push(changed, suspended string) move {
	var changes []string
	c := &commit{values: maps.Clone(h.head().values), suspended: suspended}
	if changed != "" {
		c.values[changed]++
		changes = append(changes, "changes "+changed)
	}
	if suspended != "" {
		changes = append(changes, "suspends "+suspended)
	} else if was := h.head().suspended; was != "" {
		changes = append(changes, "resumes "+was)
	}
	h.commits = append(h.commits, c)
	return checkOut(c, "a commit "+strings.Join(changes, " and "))
}

// all is the resources and the hook.
func (h *history) all() []resource {
	if h.hook == nil {
		return h.resources
	}
	return append(slices.Clone(h.resources), *h.hook)
}

func (h *history) kinds() (kinds []string) {
	for _, r := range h.all() {
		kinds = append(kinds, r.kind)
	}
	return kinds
}

func (r resource) annotations() string {
	annotations := []string{fmt.Sprintf(`argocd.argoproj.io/sync-wave: "%d"`, r.wave)}
	if r.phase != "" {
		annotations = append(annotations, "argocd.argoproj.io/hook: "+string(r.phase))
	}
	if r.syncOptions != "" {
		annotations = append(annotations, fmt.Sprintf("argocd.argoproj.io/sync-options: %q", r.syncOptions))
	}
	if r.ignoreHealth {
		annotations = append(annotations, `argocd.argoproj.io/ignore-healthcheck: "true"`)
	}
	return strings.Join(annotations, ", ")
}

func (h *history) manifests(c *commit, group string) string {
	const manifest = `---
apiVersion: %s/v1
kind: %s
metadata: {name: %s, annotations: {%s}}
spec: {value: %d, ignored: 0, suspend: %t}
`
	var text strings.Builder
	for _, r := range h.all() {
		fmt.Fprintf(&text, manifest, group, r.kind, r.name, r.annotations(), c.values[r.name], c.suspended == r.name)
	}
	return text.String()
}

func (h *history) syncPolicy() *appv1.SyncPolicy {
	backoff := map[bool]string{true: slowBackoff.String(), false: "0s"}[h.slowRetries]
	policy := &appv1.SyncPolicy{
		Automated: &appv1.SyncPolicyAutomated{SelfHeal: &h.selfHeal},
		// Validation only costs time, and the local cluster has no garbage collector to end a foreground deletion.
		SyncOptions: appv1.SyncOptions{"Validate=false", "PrunePropagationPolicy=background"},
		Retry:       &appv1.RetryStrategy{Limit: h.retries, Backoff: &appv1.Backoff{Duration: backoff, MaxDuration: backoff}},
	}
	if h.outOfSyncOnly {
		policy.SyncOptions = append(policy.SyncOptions, "ApplyOutOfSyncOnly=true")
	}
	return policy
}

func (h *history) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "self-heal %t, ApplyOutOfSyncOnly %t, retry limit %d, slow retries %t", h.selfHeal, h.outOfSyncOnly, h.retries, h.slowRetries)
	for _, r := range h.all() {
		fmt.Fprintf(&text, "\n%s %s: %s", r.kind, r.name, strings.ReplaceAll(r.annotations(), "argocd.argoproj.io/", ""))
	}
	return text.String()
}
