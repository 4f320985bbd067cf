package stock

import (
	"fmt"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

func TestResultsAreAllThatStockCanGive(t *testing.T) {
	t.Parallel()
	overrides := lua.ResourceHealthOverrides{"*/Flag": {UseOpenLibs: true}, "apps/*": {HealthLua: "return nil"}, "*/Broken": {HealthLua: "error('x')"}}
	for _, key := range []string{"*.a.io/*", "*/Thing", "{b,c}.a.io/T*", "c.a.io/Thing", "*/Deployment"} {
		override := overrides[key]
		override.HealthLua = fmt.Sprintf("return {status = 'Healthy', message = %q}", key)
		overrides[key] = override
	}
	for name, count := range map[string]int{
		"b.a.io/Thing": 3, "c.a.io/Thing": 1, "b.a.io/Broken": 2, "b.io/Flag": 1, "apps/Deployment": 2, "Pod": 1, "ConfigMap": 1,
		"cert-manager.io/Certificate": 1, "s3.upbound.io/Bucket": 1,
	} {
		obj := keys.NewResource(keys.ParseName(name))
		describe := func(by health.HealthOverride) string {
			status, _ := health.GetResourceHealth(obj, by)
			return fmt.Sprint(status)
		}
		seen, predicted := map[string]bool{}, map[string]bool{}
		for range 500 {
			seen[describe(overrides)] = true
		}
		for _, result := range For(overrides).Judge(obj) {
			predicted[describe(result)] = true
		}
		assert.Equal(t, seen, predicted, name)
		assert.Len(t, predicted, count, name)
	}
}

func TestOrderOfAMapIsChanceToo(t *testing.T) {
	t.Parallel()
	obj := keys.NewResource(schema.GroupKind{Kind: "Pod"})
	obj.Object["status"] = map[string]any{"parts": map[string]any{"a": "Healthy", "b": "Degraded", "c": "Healthy"}, "list": []any{"Healthy", "Degraded"}}
	for field, want := range map[string][]health.HealthStatusCode{"parts": {"Degraded", "Healthy"}, "list": {"Healthy"}} {
		script := "for _, s in pairs(obj.status." + field + ") do return {status = s} end"
		var got []health.HealthStatusCode
		for _, result := range For(lua.ResourceHealthOverrides{"Pod": {HealthLua: script}}).Judge(obj) {
			got = append(got, result.Status.Status)
		}
		assert.Equal(t, want, got)
	}
}
