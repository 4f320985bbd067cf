package healthmatch

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func parseObject(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), &obj.Object))
	return obj
}

func TestIsComposite(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		`metadata: {finalizers: [other, composite.apiextensions.crossplane.io]}`: true,
		`metadata: {finalizers: [finalizer.apiextensions.crossplane.io]}`:        true,
		`metadata: {finalizers: [finalizer.managedresource.crossplane.io]}`:      true,
		`spec: {crossplane: {compositionRef: {name: a}}}`:                        true,
		`spec: {crossplane: {compositionSelector: {}}}`:                          true,
		`spec: {crossplane: {compositionRevisionRef: {name: a}}}`:                true,
		`spec: {crossplane: {compositionUpdatePolicy: Manual}}`:                  true,
		`spec: {crossplane: {resourceRefs: []}}`:                                 true,
		`spec: {compositionRef: {name: a}}`:                                      true,
		`spec: {compositionSelector: {}}`:                                        true,
		`spec: {compositionRevisionRef: {name: a}}`:                              true,
		`spec: {compositionUpdatePolicy: Automatic}`:                             true,
		`spec: {compositeDeletePolicy: Background}`:                              true,

		`{}`: false,
		`metadata: {labels: {crossplane.io/composite: a}, ownerReferences: [{kind: XDatabase}]}`: false,
		`metadata: {finalizers: [in-use.crossplane.io, {}, [], 1]}`:                              false,
		`status: {conditions: [{type: Ready}, {type: Synced}]}`:                                  false,
		`spec: {resourceRef: {name: a}, resourceRefs: [], compositionRef: null}`:                 false,
		`spec: {crossplane: {version: 2, compositeDeletePolicy: Background}}`:                    false,
		`spec: {crossplane: compositionRef}`:                                                     false,
		`{metadata: text, spec: [compositionRef]}`:                                               false,
	} {
		assert.Equal(t, want, IsComposite(parseObject(t, text)), text)
	}
}

func TestCompositesAreTheLastTier(t *testing.T) {
	t.Parallel()
	const composite = `Crossplane composite script "_.crossplane.io/_"`
	m := newMatcher(t, map[string]Override{"mine/*": {Script: "return nil"}, "*/Database": {}}, CompositeScriptDir, "scripted/Database")
	for group, want := range map[string][]string{
		"acme.io":  {composite, "default generic check: lower tier"},
		"mine":     {`wildcard override "mine/*"`, composite + ": lower tier"},
		"scripted": {`built-in script "scripted/Database"`, composite + ": lower tier"},
		"apps":     {`Go check "apps/Database"`, composite + ": lower tier"},
	} {
		obj := parseObject(t, `{apiVersion: `+group+`/v1, kind: Database, spec: {compositionRef: {}}}`)
		explanation := m.ExplainObject(obj)
		assert.Equal(t, append(want, `wildcard override "*/Database": no script`), describe(explanation))
		assert.Equal(t, explanation.Winner, m.MatchObject(obj))
	}

	plain := parseObject(t, `{apiVersion: acme.io/v1, kind: Database, spec: {}}`)
	assert.Equal(t, SourceGenericDefault, m.MatchObject(plain).Source, "one composite must not decide for its whole kind")
	assert.Equal(t, SourceGenericDefault, m.ExplainObject(plain).Winner.Source)
}
