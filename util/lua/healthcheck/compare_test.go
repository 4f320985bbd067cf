package healthcheck

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestChanged(t *testing.T) {
	const exact, wide = "example.com/Widget", "*.com/*"
	for name, edit := range map[string]struct {
		key      string
		override appv1.ResourceOverride
		want     bool
	}{
		"the winner's script":     {exact, appv1.ResourceOverride{HealthLua: "new"}, true},
		"the winner's libraries":  {exact, appv1.ResourceOverride{HealthLua: passOn, UseOpenLibs: true}, true},
		"the winner's removal":    {exact, appv1.ResourceOverride{}, true},
		"the script that it asks": {wide, appv1.ResourceOverride{HealthLua: "new"}, true},
		"a script that none asks": {"*/*", appv1.ResourceOverride{HealthLua: "new"}, false},
		"the winner's actions":    {exact, appv1.ResourceOverride{HealthLua: passOn, Actions: "new"}, false},
		"a key with no script":    {"*/*", appv1.ResourceOverride{UseOpenLibs: true}, false},
		"another kind":            {"example.com/Gadget", appv1.ResourceOverride{HealthLua: "new"}, false},
	} {
		before := For(map[string]appv1.ResourceOverride{exact: {HealthLua: passOn}, wide: {HealthLua: "wide"}})
		edited := map[string]appv1.ResourceOverride{exact: {HealthLua: passOn}, wide: {HealthLua: "wide"}}
		edited[edit.key] = edit.override
		gk := schema.GroupKind{Group: "example.com", Kind: "Widget"}
		assert.Equal(t, edit.want, Changed(before, For(edited), gk), name)
		assert.Equal(t, edit.want, Changed(For(edited), before, gk), name)
	}
}

func TestChangedSeesTheGenericCheckBehindAScript(t *testing.T) {
	with := func(generic string) *Checks {
		return For(map[string]appv1.ResourceOverride{"example.com/Widget": {HealthLua: "return nextHealth()"}, healthmatch.GenericKey: {HealthLua: generic}})
	}
	for generic, want := range map[string]bool{
		``:                                      true,
		`[{match: "*/*", enabled: false}]`:      true,
		`[{match: "*/*", waitForStatus: true}]`: true,
		`[{match: "*/*"}, {match: example.com/Gadget, enabled: false}]`: false,
	} {
		assert.Equal(t, want, Changed(with(`[{match: "*/*"}]`), with(generic), schema.GroupKind{Group: "example.com", Kind: "Widget"}), generic)
	}
}
