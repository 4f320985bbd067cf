package judge

import (
	"fmt"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

func TestCrashOfAGoCheckIsUnknown(t *testing.T) {
	t.Parallel()
	check := healthmatch.Check{Source: healthmatch.SourceGo, Key: "Pod"}
	crash := &healthcheck.Error{Check: check, Err: fmt.Errorf("%w: index out of range", healthcheck.ErrCrashed)}
	v := HealthOf(keys.NewResource(schema.GroupKind{Kind: "Pod"}), healthcheck.Result{Check: check, Err: crash})
	assert.Equal(t, health.HealthStatusUnknown, v.Status)
	assert.Equal(t, "the check crashed: index out of range", v.Message)
	assert.Equal(t, `Go check "Pod"`, v.Check)
	assert.True(t, v.Failed)
}
