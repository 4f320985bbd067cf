package settings

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExtraObjectsThatCannotBeReadDoNotMatterUnlessTheyMayBeTheSettings(t *testing.T) {
	t.Parallel()
	configMap := func(name, script string) string {
		return "kind: ConfigMap\nmetadata:\n  name: " + name + "\ndata:\n  " + pod + ": " + script + "\n"
	}
	for object, isNoted := range map[string]bool{
		strconv.Quote(configMap("argocd-cm", "{{ .Values.pod }}")):                                       true,
		strconv.Quote(configMap("argocd-cm", "|\n    {{- .Files.Get \"pod.lua\" | nindent 4 }}")):        true,
		strconv.Quote("{{- if .Values.on }}\n" + configMap("argocd-cm", "x") + "{{- end }}"):             true,
		strconv.Quote(configMap("{{ .Release.Name }}-cm", "x")):                                          true,
		strconv.Quote(configMap("'{{ .Values.name }}'", "x")):                                            true,
		`'{{ include "settings" . }}'`:                                                                   true,
		"{kind: ConfigMap, metadata: {name: '{{ .Values.name }}'}, data: {" + pod + ": x}}":              true,
		"{kind: ConfigMap, metadata: {name: argocd-cm}, data: {" + pod + ": '{{ .Values.pod }}'}}":       true,
		strconv.Quote(configMap("samples", "{{ .Values.pod }}")):                                         false,
		strconv.Quote(configMap("{{ .Release.Name }}-samples", "x")):                                     false,
		strconv.Quote("kind: Job\nmetadata:\n  name: {{ .Values.job }}\nargs: [argocd-cm, " + pod + "]"): false,
		strconv.Quote("kind: Application\nhelm: {valuesObject: {configs: {cm: {" + pod + ": x}}}}"):      false,
	} {
		for _, create := range []string{"true", "false"} {
			for _, list := range []string{"\n- ", "\n  first: "} {
				cm, err := fromTexts("configs: {cm: {create: " + create + "}}\nextraObjects:" + list + object)
				require.NoError(t, err, object)
				assert.Empty(t, cm.Data, object)
				assert.Empty(t, cm.strays, object)
				notes := strings.Join(cm.Notes, "\n")
				assert.Equal(t, isNoted, strings.Contains(notes, "not read: the template at f1:3;"), object)
				assert.Equal(t, create == "false", strings.Contains(notes, "no argocd-cm was read"), object)
			}
		}
	}
}

func TestAnExtraObjectIsReadIfOnlyItsOtherFieldsAreTemplates(t *testing.T) {
	t.Parallel()
	const object = "{kind: ConfigMap, metadata: {name: argocd-cm, namespace: '{{ .Release.Namespace }}'}, data: {" + pod + ": x}}"
	for _, item := range []string{object, strconv.Quote(object)} {
		cm, err := fromTexts("configs: {cm: {create: false}}\nextraObjects: [" + item + "]")
		require.NoError(t, err, item)
		assert.Equal(t, map[string]string{pod: "x"}, cm.Data, item)
		assert.Empty(t, cm.Notes, item)
	}
}
