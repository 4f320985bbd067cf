package input

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

const (
	yamlA = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\nstatus:\n  message: |\n    é\n    --- not a marker\n"
	yamlB = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: b\n"
	jsonA = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "status": {"message": "\u00e9\n--- not a marker\n"}}`
	jsonB = "{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"Pod\",\n\t\"metadata\": {\"name\": \"b\"}\n}"
)

func item(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  ") + "\n"
}

func readAll(from io.Reader, paths ...string) (objects []map[string]any, err error) {
	reader := Reader{Stdin: from, Skipped: func(Document) {}}
	err = reader.Each(paths, func(obj *unstructured.Unstructured) { objects = append(objects, obj.Object) })
	return objects, err
}

func TestEveryWayToSaveResourcesReadsTheSame(t *testing.T) {
	t.Parallel()
	const clean = yamlA + "---\n" + yamlB
	utf16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	want := []map[string]any{
		{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": "a"}, "status": map[string]any{"message": "é\n--- not a marker\n"}},
		{"apiVersion": "v1", "kind": "Pod", "metadata": map[string]any{"name": "b"}},
	}
	for name, text := range map[string]string{
		"clean":               clean,
		"empty documents":     "---\n---\n# nothing\n---\n" + yamlA + "--- # next\nnull\n---\t\n" + yamlB + "---",
		"Helm's output":       "---\n# Source: chart/a.yaml\n" + yamlA + "---\n# Source: chart/off.yaml\n\n---\n# Source: chart/b.yaml\n" + yamlB,
		"end markers":         yamlA + "...\n---\n" + yamlB + "...\n",
		"end markers alone":   yamlA + "...\n" + yamlB,
		"a directive":         "%YAML 1.2\n---\n" + clean,
		"flow after a marker": yamlA + "--- {apiVersion: v1, kind: Pod, metadata: {name: b}}\n",
		"CRLF":                strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                  strings.ReplaceAll(clean, "\n", "\r"),
		"BOM":                 "\uFEFF" + clean,
		"joined BOMs":         "\uFEFF---\n" + yamlA + "\uFEFF---\n" + yamlB,
		"UTF-16 LE":           utf16(unicode.LittleEndian),
		"UTF-16 BE":           utf16(unicode.BigEndian),
		"JSON stream":         jsonA + jsonB,
		"JSON with markers":   jsonA + "\n# a comment\n---\n" + jsonB,
		"JSON, then a marker": jsonA + "---\n" + yamlB,
		"JSON array":          "[" + jsonA + "," + jsonB + "]",
		"List":                `{"apiVersion": "v1", "kind": "List", "items": [` + jsonA + "," + jsonB + "]}",
		"kubectl's List":      "apiVersion: v1\nitems:\n" + item(yamlA) + "# next\n" + item(yamlB) + "kind: List\nmetadata: {}\n",
		"List with anchors":   "kind: List\nitems:\n" + item(strings.Replace(yamlA, "Pod", "&k Pod", 1)) + item(strings.Replace(yamlB, "Pod", "*k", 1)),
		"List and more":       `{"kind": "List", "items": [` + jsonA + "]}" + jsonB,
		"nested List":         "kind: List\nitems:\n- kind: List\n  items: [" + jsonA + "]\n- {apiVersion: v1, kind: Pod, metadata: {name: b}}\n",
		"typed List":          yamlA + "---\napiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: b}\n",
	} {
		got, err := readAll(strings.NewReader(text), Stdin)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
	}
}

func TestValuesAreWhatKubernetesMakesOfThem(t *testing.T) {
	t.Parallel()
	const text = `
apiVersion: v1
kind: AllowList
metadata: {name: a}
items: [a]
base: &base {a: 1, b: 2}
spec:
  <<: *base
  b: [yes, "yes", off, True, ~, 1.0, 1.5, 1e3, 0x10, 010, 9007199254740993, 2025-01-01T00:00:00Z, 2025-01-01]
  80: port
  on: key
  twice: 1
  twice: 2
`
	var want map[string]any
	require.NoError(t, utilyaml.Unmarshal([]byte(text), &want))
	got, err := readAll(strings.NewReader(text), Stdin)
	require.NoError(t, err)
	assert.Equal(t, []map[string]any{want}, got)
}

func TestBadInputIsLocated(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"":                                  "standard input: no resources found",
		"# only a comment\n---\n":           "standard input: no resources found",
		yamlB + "---\na: b\n c: d\n":        "document 2 (line 6): yaml: line 7: mapping values are not allowed",
		yamlB + "---\napiVersion: v1\n":     "document 2 (line 6): kind is missing",
		"kind: Pod\n":                       "document 1 (line 1): apiVersion is missing",
		"apiVersion: a/b/c\nkind: Pod\n":    `apiVersion "a/b/c" is not GROUP/VERSION`,
		"apiVersion: 'apps/v1 '\nkind: A\n": `apiVersion "apps/v1 " is not GROUP/VERSION`,
		"apiVersion: v1\nkind: Pod.\n":      `kind "Pod." is not made of letters and digits`,
		"metadata:\n\tname: a\n":            "it is indented with a tab",
		"kind:\u00a0Pod\nspec: {}\n":        "it has a no-break space",
		"No resources found.\n":             "it is not a Kubernetes resource",
		yamlB + yamlB:                       `put a line "---" between resources`,
		jsonB + "\n" + jsonA[:30]:           "document 2 (line 6): yaml:",
		jsonB + "]":                         "document 2 (line 5): yaml:",
		"{kind: Pod} {kind: Pod}":           "document 1 (line 1): yaml:",
		"kind: List\nitems: [{kind: Pod}]":  "item 1: apiVersion is missing",
		"kind: List\nitems:\n" + item(yamlB) + "- a: b\n   c: d\n": "document 1 (line 1): yaml: line 8: mapping values are not allowed",
		"kind: List\nitems:\n" + item(yamlB) + "- kind: Pod\n":     "item 2: apiVersion is missing",
		"kind: List\nitems: {}":                                    "items of a List must be a sequence",
		yamlB + "  annotations: {a: true}":                         "annotations must hold only strings",
		`{"spec": 1e999}`:                                          "number 1e999",
		yamlB + "spec: .inf":                                       "cannot be stored in Kubernetes",
		yamlB + "# caf\xe9\n":                                      "line 5 is not UTF-8",
		"k\x00i\x00n\x00d\x00":                                     "UTF-16 without a byte order mark",
		yamlB + "spec: &loop {self: *loop}":                        "contains itself",
	} {
		_, err := readAll(strings.NewReader(text), Stdin)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestListsAreCutOnlyBetweenItems(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []itemText{"  - a: 1\n    b:\n    - 2\n", "  - c\n"}, cutYAMLList("kind: List\nitems:\n  - a: 1\n    b:\n    - 2\n  - c\nmetadata: {}\n"))
	assert.Equal(t, []itemText{jsonA, jsonB}, cutJSONList(`{"metadata": {"items": []}, "items": [`+jsonA+" ,\n"+jsonB+`], "kind": "List"}`))
	assert.Nil(t, cutJSONList(`{"kind": "Basket", "items": [1]}`))
	assert.Nil(t, cutYAMLList("kind: Basket\nitems:\n- a\n"))
	assert.Nil(t, cutYAMLList("kind: List\nnote: 'a\nitems:\n- b\n'\n"))

	got, err := readAll(strings.NewReader("kind: List\nitems:\n"+item(yamlB)+item(yamlB)+"  note: 'a\n- b'\n"), Stdin)
	require.NoError(t, err)
	require.Len(t, got, 2)
	assert.Equal(t, "a - b", got[1]["note"])
}

type endless struct{}

func (endless) Read(into []byte) (int, error) {
	for i := range into {
		into[i] = '#'
	}
	return len(into), nil
}

func TestInputPastALimitIsRefused(t *testing.T) {
	t.Parallel()
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	var laughs strings.Builder
	laughs.WriteString("l0: &l0 [x]\n")
	for i := range 30 {
		fmt.Fprintf(&laughs, "l%d: &l%[1]d [*l%d, *l%[2]d, *l%[2]d]\n", i+1, i)
	}
	for name, tt := range map[string]struct {
		from io.Reader
		want error
	}{
		"endless":      {endless{}, errTooLarge},
		"deep":         {strings.NewReader(yamlB + "spec: " + nested(maxDepth+1)), errTooDeep},
		"very deep":    {strings.NewReader(yamlB + "spec: " + nested(100_000)), errTooDeep},
		"deep JSON":    {strings.NewReader(`{"spec": ` + nested(100_000) + "}"), errTooDeep},
		"many aliases": {strings.NewReader(yamlB + laughs.String()), errAliases},
		"long aliases": {strings.NewReader(yamlB + "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 200) + "]"), errAliases},
		"many documents, each with a few aliases": {strings.NewReader(strings.Repeat("---\n"+yamlB+"a: &a ["+strings.Repeat("x,", 1000)+"]\nb: ["+strings.Repeat("*a,", 50)+"]\n", 40)), errAliases},
		"one huge document":                       {strings.NewReader(yamlB + "spec: [" + strings.Repeat("x,", maxDocumentBytes/2) + "]"), errDocument},
		"at the limit":                            {strings.NewReader(yamlB + "spec: " + nested(maxDepth)), nil},
	} {
		_, err := readAll(tt.from, Stdin)
		assert.ErrorIs(t, err, tt.want, name)
	}
}

func TestDirectoriesAreReadInOrderWithoutWhatIsNoResource(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{
		"z/b.JSON": jsonB, "a.yml": yamlA, "empty.yaml": "", "values.yaml": "replicas: 1", "README.md": "{", ".git/c.yaml": yamlB,
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	var seen []string
	reader := Reader{Skipped: func(doc Document) { seen = append(seen, "skipped "+filepath.Base(doc.File)) }}
	require.NoError(t, reader.Each([]string{dir}, func(obj *unstructured.Unstructured) { seen = append(seen, obj.GetName()) }))
	assert.Equal(t, []string{"a", "skipped values.yaml", "b"}, seen)

	_, err := readAll(nil, t.TempDir())
	assert.ErrorContains(t, err, "no resources found")
}

func TestAURLIsOnlyAPath(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("it was fetched") }))
	defer server.Close()
	_, err := readAll(nil, server.URL+"/pod.yaml")
	assert.ErrorIs(t, err, os.ErrNotExist)
}

// It is not parallel, since it counts all that the process allocates.
func TestAPipeIsCopiedOnce(t *testing.T) {
	const size = 16 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	file, err := Read(Stdin, io.LimitReader(endless{}, size))
	runtime.ReadMemStats(&after)
	require.NoError(t, err)
	assert.Len(t, file.Text, size)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(size*5/2))
}

func TestLargeFileIsRefusedUnread(t *testing.T) {
	t.Parallel()
	file, err := os.Create(filepath.Join(t.TempDir(), "large.yaml"))
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, file.Truncate(MaxBytes+1))
	_, err = Read(Stdin, file)
	require.ErrorIs(t, err, ErrLimit)
	offset, err := file.Seek(0, io.SeekCurrent)
	require.NoError(t, err)
	assert.Zero(t, offset)
}
