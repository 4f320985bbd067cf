package histories

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

// A reason that is too wide would make TestHistories pass, and nothing else would tell.
func TestReasonsExcuseOnlyWhatTheyState(t *testing.T) {
	var (
		patch   = write{method: http.MethodPatch, name: "first"}
		replace = write{method: http.MethodDelete, name: "first", destroys: true}
		heal    = write{method: http.MethodPatch, name: "last"}
		pass    = write{method: http.MethodPatch, name: "last", past: "first"}
	)
	wrote := func(writes ...write) state { return state{writes: writes} }
	for name, c := range map[string]struct {
		step  step
		fault string
	}{
		"as stock":                      {step{stock: wrote(heal), ours: wrote(heal, heal)}, ""},
		"a refused self-heal":           {step{refused: true, twin: wrote(pass), ours: wrote(pass)}, ""},
		"as the twin, with no refusal":  {step{twin: wrote(heal), ours: wrote(heal)}, "left alone"},
		"an in-sync resource as well":   {step{refused: true, twin: wrote(heal), ours: wrote(patch, heal)}, "left alone"},
		"a deletion for a patch":        {step{refused: true, stock: wrote(patch), twin: wrote(patch), ours: wrote(replace)}, "left alone"},
		"past what the others awaited":  {step{refused: true, stock: wrote(heal), twin: wrote(heal), ours: wrote(pass)}, "not ready"},
		"a deletion that goes on":       {step{deletedWithFailedCheck: true, ours: wrote(replace)}, ""},
		"a sync that outlives deletion": {step{deletedWithFailedCheck: true, ours: wrote(heal)}, "left alone"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, fault := c.step.judgeWrites(); c.fault == "" {
				assert.NoError(t, fault)
			} else {
				assert.ErrorContains(t, fault, c.fault)
			}
		})
	}
}

func TestOnlyAnEndThatTheTwinSharesIsExcused(t *testing.T) {
	for _, end := range []state{{syncsSuspension: true}, {keepsDrift: true}} {
		for s, isExcused := range map[*step]bool{
			{refused: true, twin: end}:                  true,
			{refused: true, twin: state{outcome: done}}: false,
			{twin: end}: false,
		} {
			s.stock, s.ours = state{outcome: done}, end
			_, fault := s.judgeEnd()
			assert.Equal(t, isExcused, fault == nil, "%+v", s)
		}
	}
}
