package healthcheck

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// member describes a resource. Its times are before noon, and default to a day.
type member struct {
	kind, name, owner, status string
	created, edited, unready  time.Duration
	phase, annotation         string
}

// family is its members' objects. The first is the one that is judged.
type family []*unstructured.Unstructured

func (f family) Get(key kube.ResourceKey) *Neighbour {
	for _, obj := range f {
		if kube.GetResourceKey(obj) == key {
			return new(NeighbourOf(obj))
		}
	}
	return nil
}

func (f family) Children(owner kube.ResourceKey) (children []Neighbour) {
	for _, obj := range f {
		if slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.Name == owner.Name }) {
			children = append(children, NeighbourOf(obj))
		}
	}
	return children
}

func familyOf(members ...member) (f family) {
	ago := func(d time.Duration) string { return noon.Add(-cmp.Or(d, 24*time.Hour)).Format(time.RFC3339) }
	for _, m := range members {
		group, kind, _ := strings.Cut(m.kind, "/")
		obj := object(group, kind)
		obj.Object["metadata"] = map[string]any{"name": m.name, "namespace": "ns", "creationTimestamp": ago(m.created), "managedFields": []any{
			map[string]any{"time": ago(cmp.Or(m.edited, m.created)), "fieldsV1": map[string]any{"f:spec": map[string]any{}}},
			map[string]any{"time": ago(time.Second), "fieldsV1": map[string]any{"f:metadata": map[string]any{}}},
			map[string]any{"time": ago(time.Second), "subresource": "status"},
		}}
		obj.Object["status"] = map[string]any{"says": m.status, "phase": m.phase, "conditions": []any{
			map[string]any{"type": "Ready", "status": "False", "message": "its words", "lastTransitionTime": ago(cmp.Or(m.unready, m.created))},
		}}
		for owner := range strings.FieldsSeq(m.owner) {
			obj.SetOwnerReferences(append(obj.GetOwnerReferences(), metav1.OwnerReference{Name: owner}))
		}
		if key, value, ok := strings.Cut(m.annotation, "="); ok {
			obj.SetAnnotations(map[string]string{"argocd.argoproj.io/" + key: value})
		}
		f = append(f, obj)
	}
	return f
}

var asItSays = overrides{"*": {HealthLua: `if obj.status.says ~= "" then return {status = obj.status.says, message = "its words"} end`}}

func TestOwnerSharesAFailure(t *testing.T) {
	const minute, hour = time.Minute, time.Hour
	const waits, failed = "Progressing: its words", "Degraded: Pod ns/pod is Degraded: its words"
	with := func(m member, change func(*member)) member { change(&m); return m }
	top := member{kind: "a.io/Top", name: "top", status: "Progressing"}
	middle := func(kind, status string) member {
		return member{kind: kind, name: "middle", owner: "top", status: status}
	}
	pod := member{kind: "/Pod", name: "pod", owner: "top", status: "Degraded", unready: hour}
	below := with(pod, func(m *member) { m.owner = "middle" })
	ended := with(pod, func(m *member) { m.phase, m.created = "Failed", 2*hour })
	job := member{kind: "batch/Job", name: "job", owner: "top", status: "Degraded", created: 2 * hour, unready: hour}

	for name, tt := range map[string]struct {
		members []member
		want    string
		left    time.Duration
	}{
		"a Pod that keeps crashing":  {[]member{top, pod}, failed, 0},
		"at any depth":               {[]member{top, middle("apps/StatefulSet", "Progressing"), below}, failed, 0},
		"below one with no health":   {[]member{top, middle("a.io/Plain", ""), below}, failed, 0},
		"below a Deployment":         {[]member{top, middle("apps/Deployment", "Progressing"), below}, failed, 0},
		"the oldest failure":         {[]member{top, with(pod, func(m *member) { m.name, m.unready = "a", 20*minute }), pod}, failed, 0},
		"beside a newer Pod":         {[]member{top, pod, with(pod, func(m *member) { m.name, m.status, m.created = "a", "Healthy", minute })}, failed, 0},
		"a Job that gave up":         {[]member{top, job}, "Degraded: Job ns/job is Degraded: its words", 0},
		"the only run":               {[]member{top, ended}, failed, 0},
		"owners that own each other": {[]member{with(top, func(m *member) { m.owner = "middle" }), middle("a.io/B", "Progressing"), below}, failed, 0},

		"a Pod that was Ready until now": {[]member{top, with(pod, func(m *member) { m.unready = 3 * minute })}, waits, 7 * minute},
		"a new spec":                     {[]member{with(top, func(m *member) { m.edited = minute }), pod}, waits, 9 * minute},
		"a new spec on the way":          {[]member{top, with(middle("a.io/B", "Progressing"), func(m *member) { m.edited = minute }), below}, waits, 9 * minute},
		"a new spec on one of two ways": {
			[]member{top, with(middle("a.io/B", "Progressing"), func(m *member) { m.edited = minute }), with(pod, func(m *member) { m.owner = "top middle" })},
			waits, 9 * minute,
		},
		"an owner that was Ready": {[]member{with(top, func(m *member) { m.unready = 2 * minute }), pod}, waits, 8 * minute},
		"a longer grace":          {[]member{with(top, func(m *member) { m.annotation = "health-grace=2h" }), pod}, waits, hour},
		"no grace":                {[]member{with(top, func(m *member) { m.annotation, m.edited = "health-grace=0s", time.Second }), pod}, failed, 0},
		"a typo": {
			[]member{with(top, func(m *member) { m.annotation = "health-grace=Never" }), pod},
			failed + ` (argocd.argoproj.io/health-grace is ignored: "Never" is not a duration such as 30m)`, 0,
		},

		"never":                  {[]member{with(top, func(m *member) { m.annotation = "health-grace=never" }), pod}, waits, 0},
		"never, on the way":      {[]member{top, with(middle("a.io/B", "Progressing"), func(m *member) { m.annotation = "health-grace=never" }), below}, waits, 0},
		"an ignored child":       {[]member{top, with(pod, func(m *member) { m.annotation = "ignore-healthcheck=true" })}, waits, 0},
		"a Healthy owner":        {[]member{with(top, func(m *member) { m.status = "Healthy" }), pod}, "Healthy: its words", 0},
		"a Suspended owner":      {[]member{with(top, func(m *member) { m.status = "Suspended" }), pod}, "Suspended: its words", 0},
		"Healthy on the way":     {[]member{top, middle("a.io/B", "Healthy"), below}, waits, 0},
		"a Deployment":           {[]member{with(top, func(m *member) { m.kind = "apps/Deployment" }), pod}, waits, 0},
		"a Rollout":              {[]member{with(top, func(m *member) { m.kind = "argoproj.io/Rollout" }), pod}, waits, 0},
		"a Job":                  {[]member{with(top, func(m *member) { m.kind = "batch/Job" }), pod}, waits, 0},
		"a Job that tries again": {[]member{top, middle("batch/Job", "Progressing"), with(ended, func(m *member) { m.owner = "middle" })}, waits, 0},

		"a run of the earlier spec": {[]member{with(top, func(m *member) { m.edited = 30 * minute }), ended}, waits, 0},
		"a run while it was Ready":  {[]member{with(top, func(m *member) { m.unready = 30 * minute }), job}, waits, 0},
		"a run before another":      {[]member{top, ended, with(ended, func(m *member) { m.name, m.status, m.created = "a", "Healthy", 90*minute })}, waits, 0},
		"a run beside another":      {[]member{top, ended, with(pod, func(m *member) { m.name, m.status = "a", "Progressing" })}, waits, 0},
		"a schedule's old failure":  {[]member{with(top, func(m *member) { m.edited = 30 * minute }), with(job, func(m *member) { m.kind = "batch/CronJob" })}, waits, 0},
		"a Deployment beside a newer one": {
			[]member{top, middle("apps/Deployment", "Degraded"), {kind: "apps/Deployment", name: "next", owner: "top", status: "Healthy", created: hour}},
			"Degraded: Deployment ns/middle is Degraded: its words", 0,
		},
		"a revision that was replaced": {
			[]member{top, middle("a.io/Revision", "Degraded"), below, {kind: "a.io/Revision", name: "next", owner: "top", status: "Progressing", created: hour}},
			waits, 0,
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := familyOf(tt.members...)
			checks := For(asItSays).Among(f)
			result := checks.JudgeAt(f[0], noon)
			assert.Equal(t, tt.want, summary(result))
			if tt.left == 0 {
				assert.Zero(t, result.Expires)
				return
			}
			assert.Equal(t, tt.left, result.Expires.Sub(noon))
			result = checks.JudgeAt(f[0], result.Expires)
			assert.Equal(t, failed, summary(result))
			assert.Equal(t, "pod", result.Cause.Name)
		})
	}
}

func TestSyncRenewsAnOwnersGrace(t *testing.T) {
	f := familyOf(member{kind: "apps/StatefulSet", name: "top", status: "Progressing"}, member{kind: "/Pod", name: "pod", owner: "top", status: "Degraded"})
	checks := For(asItSays).Among(f).InSync(noon)
	assert.Equal(t, "Progressing: its words", summary(checks.JudgeAt(f[0], noon.Add(9*time.Minute))))
	assert.Equal(t, "Degraded: Pod ns/pod is Degraded: its words", summary(checks.JudgeAt(f[0], noon.Add(10*time.Minute))))
}

func TestOwnerInDoubt(t *testing.T) {
	judge := func(podUnready time.Duration, podSays string) Result {
		f := familyOf(member{kind: "a.io/Top", name: "top"}, member{kind: "/Pod", name: "pod", owner: "top", status: podSays, unready: podUnready})
		f[0].Object["status"] = map[string]any{"phase": "Pending"}
		f[0].SetManagedFields(nil)
		return For(overrides{"Pod": asItSays["*"]}).Among(f).JudgeAt(f[0], noon)
	}
	assert.Nil(t, judge(time.Hour, "Progressing").Status)
	assert.Equal(t, "Progressing: Pod ns/pod is Degraded: its words", summary(judge(time.Minute, "Degraded")))
	assert.Equal(t, "Degraded: Pod ns/pod is Degraded: its words", summary(judge(time.Hour, "Degraded")))
}

func TestSyncRenewsTheGenericGrace(t *testing.T) {
	obj := object("a.io", "Top")
	obj.SetCreationTimestamp(metav1.NewTime(noon.Add(-time.Hour)))
	obj.Object["status"] = map[string]any{"phase": "Failed"}
	assert.Equal(t, "Degraded: phase is Failed", summary(For(nil).JudgeAt(obj, noon)))
	assert.Equal(t, "Progressing: phase is Failed", summary(For(nil).InSync(noon).JudgeAt(obj, noon)))
}
