//go:build !race

package parity

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func TestRuntimeOnHeavyScripts(t *testing.T) {
	t.Parallel()
	var hosts, runs []any
	var log strings.Builder
	for i := range 2500 {
		hosts = append(hosts, fmt.Sprintf("node-%d.example.com", 10000+i))
		fmt.Fprintln(&log, "changed", hosts[i])
	}
	for i := range int64(1000) {
		runs = append(runs, map[string]any{"at": time.Unix(1750000000+i*617%1000*3600, 0).UTC().Format(time.RFC3339)})
	}
	obj := &unstructured.Unstructured{Object: map[string]any{"hosts": hosts, "log": log.String(), "runs": runs}}

	text, err := os.ReadFile("testdata/heavy.lua")
	require.NoError(t, err)
	for script := range strings.SplitSeq(string(text), "\n\n") {
		script = say + "local n = 0 " + script + " return say(n)"
		ours := onOurs(obj, script, true)
		if assert.Empty(t, ours.err, script) {
			assert.Equal(t, onStock(obj, script, true), ours, script)
		}
	}
}
