package parity

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// judge lets our checks stand where stock's do.
type judge struct{ *healthcheck.Checks }

func (j judge) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	result := j.Judge(obj)
	return result.Status, result.Err
}

// judging returns work that looks up and runs the check of each fixture.
func judging(b *testing.B, checks health.HealthOverride, fixtures ...fixture) func() {
	b.Helper()
	return func() {
		for _, f := range fixtures {
			if status, err := checks.GetResourceHealth(f.obj); status == nil {
				b.Fatalf("%s has no verdict: %v", f.name, err)
			}
		}
	}
}

func BenchmarkFixtures(b *testing.B) {
	fixtures := upstreamFixtures(b)
	besidePer(b, len(fixtures), judging(b, lua.ResourceHealthOverrides{}, fixtures...), judging(b, judge{healthcheck.For(nil)}, fixtures...))
}

// BenchmarkEachScript compares fastest turns, since one pause in so few would decide which script is the worst.
func BenchmarkEachScript(b *testing.B) {
	byDir := map[string][]fixture{}
	for _, f := range upstreamFixtures(b) {
		byDir[f.dir] = append(byDir[f.dir], f)
	}
	stock, ours := map[string]*timer{}, map[string]*timer{}
	for dir, fixtures := range byDir {
		stock[dir], ours[dir] = newTimer(judging(b, lua.ResourceHealthOverrides{}, fixtures...)), newTimer(judging(b, judge{healthcheck.For(nil)}, fixtures...))
	}
	for b.Loop() {
		for range 5 {
			for dir := range byDir {
				stock[dir].turn()
				ours[dir].turn()
			}
		}
	}
	ratio := func(dir string) float64 { return stock[dir].fastestNanoseconds() / ours[dir].fastestNanoseconds() }
	dirs := slices.SortedFunc(maps.Keys(byDir), func(x, y string) int { return cmp.Compare(ratio(x), ratio(y)) })
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ratio(dirs[0]), "×faster-worst")
	b.ReportMetric(ratio(dirs[len(dirs)/2]), "×faster-median")
	b.Logf("the worst of %d scripts is %s", len(dirs), dirs[0])
}

// BenchmarkCrossplane runs our script on our runtime, and stock's on stock's.
func BenchmarkCrossplane(b *testing.B) {
	script, err := os.ReadFile("../../resource_customizations/_.crossplane.io/_/health.lua")
	require.NoError(b, err)
	checks := healthcheck.For(overrides{"*.upbound.io/*": {HealthLua: string(script), UseOpenLibs: true}})
	f := managedResource(b, 3<<10)
	beside(b, judging(b, lua.ResourceHealthOverrides{}, f), judging(b, judge{checks}, f))
}

func BenchmarkLargeResource(b *testing.B) {
	f := managedResource(b, 300<<10)
	b.Run("reads=conditions", func(b *testing.B) {
		beside(b, judging(b, lua.ResourceHealthOverrides{}, f), judging(b, judge{healthcheck.For(nil)}, f))
	})
	b.Run("reads=all", func(b *testing.B) {
		walk := overrides{"*/*": {HealthLua: `
			local function count(value)
				if type(value) ~= "table" then return 1 end
				local n = 0
				for _, inner in pairs(value) do n = n + count(inner) end
				return n
			end
			return {status = "Healthy", message = count(obj) .. " values"}`}}
		beside(b, judging(b, lua.ResourceHealthOverrides(walk), f), judging(b, judge{healthcheck.For(walk)}, f))
	})
}

// managedResource is a healthy security group with as many rules as bring its JSON to size.
func managedResource(b *testing.B, size int) fixture {
	b.Helper()
	obj := parseObject(b, `
apiVersion: ec2.aws.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  name: web
  generation: 2
  annotations: {crossplane.io/external-name: sg-0123456789abcdef0, crossplane.io/external-create-succeeded: "2026-01-01T00:00:00Z"}
  finalizers: [finalizer.managedresource.crossplane.io]
spec:
  deletionPolicy: Delete
  managementPolicies: ["*"]
  providerConfigRef: {name: default}
  forProvider: {region: eu-west-1, vpcId: vpc-0123456789abcdef0, tags: {team: web}}
status:
  atProvider: {id: sg-0123456789abcdef0, ownerId: "123456789012"}
  conditions:
  - {type: Synced, status: "True", reason: ReconcileSuccess, observedGeneration: 2, lastTransitionTime: "2026-01-01T00:00:00Z"}
  - {type: LastAsyncOperation, status: "True", reason: Success, lastTransitionTime: "2026-01-01T00:00:00Z"}
  - {type: AsyncOperation, status: "True", reason: Finished, lastTransitionTime: "2026-01-01T00:00:00Z"}
  - {type: Ready, status: "True", reason: Available, observedGeneration: 2, lastTransitionTime: "2026-01-01T00:00:00Z"}`)
	var rules []any
	for bytes := jsonLength(b, obj.Object); bytes < size; {
		rule := map[string]any{
			"fromPort": int64(len(rules)), "toPort": int64(len(rules)), "protocol": "tcp", "self": false,
			"cidrBlocks": []any{"10.0.0.0/16"}, "description": fmt.Sprintf("rule %d", len(rules)),
		}
		rules, bytes = append(rules, rule), bytes+jsonLength(b, rule)
	}
	require.NoError(b, unstructured.SetNestedSlice(obj.Object, rules, "status", "atProvider", "ingress"))
	return fixture{name: "the security group", obj: obj}
}

func jsonLength(b *testing.B, value map[string]any) int {
	b.Helper()
	text, err := json.Marshal(value)
	require.NoError(b, err)
	return len(text)
}
