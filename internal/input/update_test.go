package input

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// update makes each test of the input "bad" want status.
func update(t *testing.T, text string, status *health.HealthStatus) (string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), suiteFile)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	suite, err := LoadSuite(path)
	require.NoError(t, err)
	wanted := map[int]*health.HealthStatus{}
	for i, test := range suite.Tests {
		if test.InputPath == "bad" {
			wanted[i] = status
		}
	}
	data, err := suite.Updated(wanted)
	return string(data), err
}

func degraded(message string) *health.HealthStatus {
	return &health.HealthStatus{Status: health.HealthStatusDegraded, Message: message}
}

const oneTest = "tests:\n- inputPath: bad\n  healthStatus:"

// In an edit's text, «old¦new» marks what changes.
var edits = map[string]struct {
	status *health.HealthStatus
	text   string
}{
	"comments": {degraded("b"), "# é\n\ntests:\n\n    -   healthStatus:   # 1\n            # 2\n            message:  «a¦b»   # 3\n\n            status: «Healthy¦Degraded» # 4\n            # 5\n        inputPath: bad"},
	"quotes":   {degraded("it's"), oneTest + ` {message: «'é''#'¦'it''s'», status: «"Heal\x74hy"¦"Degraded"»}`},
	"folded":   {degraded("b"), oneTest + "\n    message: «one\n      two\n\n      three¦b» # c\n    status: Degraded"},
	"block":    {degraded("é\n# b\n"), oneTest + "\n    message: «|-¦|» # c\n       «# a\n\n       z¦é\n       # b»\n\n    status: Degraded"},
	"block >":  {degraded("b"), oneTest + "\n    status: Degraded\n    message: >-\n      «a\n      z¦b»"},
	"no block": {degraded(" b"), oneTest + "\n    status: Degraded\n    message: «>¦\" b\"» # c«\n      a¦»"},
	"emptied":  {degraded(""), oneTest + ` {status: Degraded, message: «a¦""»}`},
	"no words": {degraded(""), oneTest + "\n    status: «Healthy¦Degraded»"},
	"omitted":  {degraded("b"), oneTest + "\n    message:«¦ b» # c«¦\n    status: Degraded»"},
	"new":      {degraded("b"), "tests:\n  - inputPath: bad # c«¦\n    healthStatus:\n      status: Degraded\n      message: b»"},
	"indent":   {degraded(""), oneTest + "« ~¦» # c«¦\n      status: Degraded»\n- inputPath: ok\n  healthStatus:\n      status: Healthy"},
	"nothing":  {degraded(""), oneTest + "«¦\n    status: Degraded»"},
	"empty":    {degraded("b"), oneTest + " {«¦status: Degraded, message: b»}"},
	"flow":     {degraded("b, c"), `tests: [{inputPath: bad«¦, healthStatus: {status: Degraded, message: "b, c"}», }, {inputPath: ok}]`},
	"nil":      {nil, oneTest + "«¦ null» # 1\n    # 2«\n    status: Healthy¦» # 3«\n    message: \"# a\"¦»\n    # 4"},
	"nil flow": {nil, oneTest + " «{status: Healthy}¦null» # c"},
	"tag":      {degraded("b"), oneTest + " {status: Degraded, message: !!str «1¦b»}"},
	"case":     {degraded("b"), oneTest + " {Status: Degraded, Message: «a¦b»}"},
	"JSON": {degraded("\x1b"), `{"tests": [{"inputPath": "bad"«¦, "healthStatus": {"status": "Degraded", "message": "\u001b"}»},` +
		"\n\t" + `{"inputPath": "bad", "healthStatus": «null¦{"status": "Degraded", "message": "\u001b"}»}]}`},
	"documents": {degraded(""), "%YAML 1.2\n---\n# tests: [{inputPath: bad}]\n--- {tests: [{inputPath: ok}]}\n...\n---\ntests: [{inputPath: bad«¦, healthStatus: {status: Degraded}»}]"},
	"merge": {degraded("a"), "tests:\n- &t\n  inputPath: bad\n  healthStatus: {status: «Healthy¦Degraded», message: a}\n- *t\n" +
		"- <<: [*t]\n  inputPath: ok«¦\n  healthStatus:\n    status: Healthy\n    message: a»"},
	"anchor": {degraded("a"), oneTest + " &h\n    status: «Healthy¦Degraded»\n    message: a\n- {inputPath: bad, healthStatus: *h}\n" +
		"- {inputPath: ok, healthStatus: «*h¦{<<: *h, status: Healthy}»}"},
	"alias":      {degraded(""), "x: &h {status: Healthy, message: a}\n" + oneTest + ` «*h¦{<<: *h, status: Degraded, message: ""}»` + "\n- {inputPath: ok, healthStatus: *h}"},
	"scalar":     {degraded("b"), oneTest + " {status: Degraded, message: &m «a¦b»}\n- {inputPath: ok, healthStatus: {message: «*m¦a»}}"},
	"nil anchor": {nil, oneTest + " &h «{status: Healthy}¦null»\n- {inputPath: ok, healthStatus: «*h¦{status: Healthy}»}"},
}

func sides(marked string) (before, after string) {
	for part := range strings.SplitSeq(marked, "»") {
		same, change, _ := strings.Cut(part, "«")
		from, to, _ := strings.Cut(change, "¦")
		before, after = before+same+from, after+same+to
	}
	return before, after
}

func TestUpdatedChangesOnlyTheValue(t *testing.T) {
	t.Parallel()
	for name, edit := range edits {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := sides(edit.text)
			saves := []func(string) string{
				func(text string) string { return text },
				func(text string) string { return text + "\n" },
				func(text string) string { return strings.ReplaceAll(text+"\n", "\n", "\r\n") },
				func(text string) string { return strings.ReplaceAll(text+"\n", "\n", "\r") },
			}
			for _, marked := range []encoding.Encoding{
				unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
			} {
				saves = append(saves, func(text string) string {
					text, _ = marked.NewEncoder().String(text)
					return text
				})
			}
			for _, save := range saves {
				got, err := update(t, save(before), edit.status)
				require.NoError(t, err, got)
				assert.Equal(t, save(after), got)
			}
		})
	}
}

// Updated reads its result back, so no error means that the message is the same text.
func FuzzUpdatedMessage(f *testing.F) {
	for _, message := range []string{"no", "null", "~", "1e3", "2026-01-01", "a: b", "a #b", "*a", "<<", "a\n---\nb", "a\n\n", "\n", " a\n", "a\r\n\tb", "é\u2028\u0085\ufeff😀", `"\x'`, "\x00\x7f", "{a}", "a?"} {
		f.Add(message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		for _, edit := range edits {
			before, _ := sides(edit.text)
			got, err := update(t, before, degraded(strings.ToValidUTF8(message, "")))
			require.NoError(t, err, got)
		}
	})
}

func TestUpdatedKeepsMixedLineEnds(t *testing.T) {
	t.Parallel()
	before, after := sides("# a\r\n---\ntests:\r\n- inputPath: ok\n- inputPath: bad«¦\r\n  healthStatus:\r\n    status: Degraded»\n")
	got, err := update(t, before, degraded(""))
	require.NoError(t, err)
	assert.Equal(t, after, got)
}

func TestUpdatedRefusesAFileThatHasChanged(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), suiteFile)
	require.NoError(t, os.WriteFile(path, []byte(oneTest), 0o600))
	suite, err := LoadSuite(path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, []byte(oneTest+" {status: Suspended}"), 0o600))
	_, err = suite.Updated(map[int]*health.HealthStatus{0: degraded("")})
	require.ErrorContains(t, err, "it has changed since it was read")
}

func TestUpdatedRefusesAJSONStream(t *testing.T) {
	t.Parallel()
	_, err := update(t, `{"tests": [{"inputPath": "ok"}]} {"tests": [{"inputPath": "bad"}]}`, degraded(""))
	require.ErrorContains(t, err, "edit it by hand")
}

func TestUpdatedRefusesToChangeMore(t *testing.T) {
	t.Parallel()
	_, err := update(t, oneTest+" {message: &m a}\nnote: *m", degraded("b"))
	require.ErrorContains(t, err, "a value outside the tests would change")
	_, err = update(t, oneTest+" {message: &m a}\n- inputPath: *m", degraded("b"))
	require.ErrorContains(t, err, "test 2 would not read back")
	_, err = update(t, oneTest+" {message: &m a}\n- {inputPath: ok, healthStatus: {message: *m}}", nil)
	require.ErrorContains(t, err, "unknown anchor 'm'")
}
