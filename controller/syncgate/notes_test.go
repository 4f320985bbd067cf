package syncgate

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestDigestCoversTheChecksThatAScriptAsks(t *testing.T) {
	digestOf := func(winner, next string) string {
		return digest(schema.GroupKind{Group: "a", Kind: "B"}, map[string]appv1.ResourceOverride{"a/B": {HealthLua: winner}, "a/*": {HealthLua: next}})
	}
	assert.Equal(t, digestOf("return nil", "broken"), digestOf("return nil", "fixed"))
	assert.NotEqual(t, digestOf("return nextHealth()", "broken"), digestOf("return nextHealth()", "fixed"))
}
