package healthcheck

import (
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/util/lua/healthmatch"
)

// atGeneration3 makes an object of the fields in text, which may bring metadata of their own.
func atGeneration3(t *testing.T, group, kind, text string) *unstructured.Unstructured {
	t.Helper()
	obj := object(group, kind)
	obj.SetGeneration(3)
	require.NoError(t, yaml.Unmarshal([]byte("{"+text+"}"), &obj.Object))
	return obj
}

func TestStaleGuard(t *testing.T) {
	const (
		neither = iota
		healthy
		both
	)
	const behind = `status: {conditions: [{type: Ready, observedGeneration: 2}]}`
	for text, replaced := range map[string]int{
		behind: both,
		`status: {observedGeneration: 1, conditions: [{type: A, observedGeneration: 2.0}, {}, 7]}`: both,
		`status: {observedGeneration: 2}`:                                                            healthy,
		`status: {observedGeneration: -1}`:                                                           healthy,
		`status: {conditions: [{type: A, observedGeneration: 2}, {type: B}]}`:                        healthy,
		`status: {conditions: [{type: A, observedGeneration: 2}, {type: B, observedGeneration: 3}]}`: neither,
		`status: {observedGeneration: 2, conditions: [{type: A, observedGeneration: 3}]}`:            neither,
		`status: {observedGeneration: 0}`:                                                            neither,
		`status: {observedGeneration: 4}`:                                                            neither,
		`status: {observedGeneration: "2"}`:                                                          neither,
		`status: {observedGeneration: 1.5}`:                                                          neither,
		`status: {parents: [{conditions: [{type: A, observedGeneration: 2}]}]}`:                      neither,
		`status: {conditions: [{type: Paused, status: "True", observedGeneration: 2}]}`:              neither,
		`status: []`:                        neither,
		`spec: {suspend: true}, ` + behind:  neither,
		`spec: {paused: "true"}, ` + behind: both,
		`metadata: {}, ` + behind:           neither,
		`metadata: {generation: 3, deletionTimestamp: "2026-01-01T00:00:00Z"}, ` + behind: neither,
	} {
		for status, wantReplaced := range map[health.HealthStatusCode]bool{"Healthy": replaced >= healthy, "Degraded": replaced == both, "Suspended": false, "Progressing": false} {
			own := &health.HealthStatus{Status: status}
			got := guardStale(atGeneration3(t, "cert-manager.io", "Issuer", text), Result{Status: own, Check: healthmatch.Check{Source: healthmatch.SourceWildcardBuiltin}})
			if wantReplaced {
				assert.Equal(t, health.HealthStatusProgressing, got.Status.Status, "%s for %s", status, text)
				assert.Same(t, own, got.Stale, "%s for %s", status, text)
			} else {
				assert.Same(t, own, got.Status, "%s for %s", status, text)
				assert.Nil(t, got.Stale, "%s for %s", status, text)
			}
		}
	}
}

func TestStaleGuardIsForKindsThatCatchUp(t *testing.T) {
	for _, tt := range []struct {
		apiVersion, kind  string
		healthy, degraded bool
	}{
		{"cluster.x-k8s.io/v1beta2", "Machine", true, true},
		{"cluster.x-k8s.io/v1beta1", "Machine", false, false},
		{"helm.toolkit.fluxcd.io/v2", "HelmRelease", true, true},
		{"policy/v1", "PodDisruptionBudget", true, false},
		{"kubevirt.io/v1", "VirtualMachine", false, false},
		{"cert-manager.io/v1", "Cert", false, false},
	} {
		obj := atGeneration3(t, "", tt.kind, `apiVersion: `+tt.apiVersion+`, status: {conditions: [{type: Ready, observedGeneration: 2}]}`)
		for status, want := range map[health.HealthStatusCode]bool{"Healthy": tt.healthy, "Degraded": tt.degraded} {
			got := guardStale(obj, Result{Status: &health.HealthStatus{Status: status}, Check: healthmatch.Check{Source: healthmatch.SourceExactBuiltin}})
			assert.Equal(t, want, got.Stale != nil, "%s %s %s", status, tt.apiVersion, tt.kind)
		}
	}
}

func TestEveryKindThatCatchesUpHasAScript(t *testing.T) {
	for key, entry := range catchUps {
		group, _, _ := strings.Cut(key, "/")
		for kind := range strings.FieldsSeq(entry.kinds) {
			assert.NotEmpty(t, For(nil).CheckFor(object(group, kind)).Script, "%s/%s", group, kind)
		}
	}
}

func TestStaleGuardIsForBuiltinScriptsAlone(t *testing.T) {
	const ready = `status: {observedGeneration: 2, conditions: [{type: Ready, status: "True", message: fine}, {type: Synced, status: "True"}]}`
	certificate := atGeneration3(t, "cert-manager.io", "Certificate", ready)
	result := For(nil).Judge(certificate)
	assert.Equal(t, &health.HealthStatus{Status: "Progressing", Message: "Waiting for the controller to observe generation 3 (it has seen 2)"}, result.Status)
	assert.Equal(t, &health.HealthStatus{Status: "Healthy", Message: "fine"}, result.Stale)

	for _, key := range []string{"cert-manager.io/Certificate", "*"} {
		pasted := For(overrides{key: {HealthLua: result.Check.Script, UseOpenLibs: true}})
		assert.Equal(t, result.Stale, pasted.Judge(certificate).Status, key)
	}
	for _, group := range []string{"s3.aws.upbound.io", "ec2.aws.crossplane.io"} {
		assert.Nil(t, For(nil).Judge(atGeneration3(t, group, "Bucket", ready)).Stale, group)
	}
}
