package parity

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const edgeObject = `
apiVersion: example.com/v1
kind: Widget
metadata: {name: w, labels: {only: one}, annotations: {}}
spec: {holes: [1, null, 3], nested: [[1, 2], [{a: b}]], nothing: null, flag: false, ratio: 0.5, date: {year: 2020, month: 2, day: 3}}
status:
  health: {status: Degraded, message: from the object}
  conditions: [{type: B, status: "True"}, {type: A, status: "False"}]
`

// say lets an edge script give any values as its message.
const say = `local function say(...) local m = "" for i = 1, select("#", ...) do m = m .. tostring((select(i, ...))) .. "|" end return {status = "Healthy", message = m} end `

// probe reports all that an earlier script might have left behind. It only picks members out of libraries, or it would
// get a state of its own.
const probe = say + `local function try(f) return select(2, pcall(f)) end
	return say(leak, hs, type(type), type(pairs), table.leak, table.insert == nil,
	try(function() return string.leak end), try(function() return math.leak end), try(function() return os.leak end),
	require("os").leak, (pcall(function() return (1).x end)), (pcall(function() return ("").leak.x end)), (pcall(function() return ("a"):upper() end)),
	obj.leak, obj.status.leak, obj.metadata.name, obj.status.conditions[1].type, #obj.status.conditions)`

func TestRuntimeOnEdgeScripts(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("testdata/edge.lua")
	require.NoError(t, err)
	obj := parseObject(t, edgeObject)
	untouched := map[bool]outcome{false: onStock(obj, probe, false), true: onStock(obj, probe, true)}
	require.Empty(t, untouched[false].err+untouched[true].err)
	for script := range strings.Lines(string(text)) {
		if strings.TrimSpace(script) == "" || strings.HasPrefix(script, "--") {
			continue
		}
		for _, useOpenLibs := range []bool{false, true} {
			// Naming _G keeps a script from a reused state and from lazy conversion.
			for _, prefix := range []string{say, say + "do local _ = _G end "} {
				assert.Equal(t, onStock(obj, prefix+script, useOpenLibs), onOurs(obj, prefix+script, useOpenLibs), "useOpenLibs %t: %s", useOpenLibs, script)
				// The pool is a queue, and the other tests add to it.
				for range 32 {
					require.Equal(t, untouched[useOpenLibs], onOurs(obj, probe, useOpenLibs), "after %s", script)
				}
			}
		}
	}
	assert.Equal(t, parseObject(t, edgeObject), obj)
}
