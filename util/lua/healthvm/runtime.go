// Package healthvm runs one Lua health script on one object, on an unmodified gopher-lua. The same script and object
// always give the same answer.
package healthvm

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	lua "github.com/yuin/gopher-lua"
)

// Runtime runs health scripts. It is safe for concurrent use.
type Runtime struct {
	safeOS   lua.LGFunction
	programs programCache
	idle     pool
}

// New returns a Runtime in which require("os") calls safeOS.
func New(safeOS lua.LGFunction) *Runtime {
	return &Runtime{safeOS: safeOS, idle: newPool()}
}

// Evaluate runs script with obj as its global obj, and never changes obj. It returns nil if the script does. A script
// that does not compile or that raises an error gives an *Error.
func (r *Runtime) Evaluate(obj map[string]any, script string, useOpenLibs bool) (*health.HealthStatus, error) {
	status, _, err := r.EvaluateInChain(obj, script, useOpenLibs, Chain{})
	return status, err
}

// EvaluateInChain is Evaluate for a script that may call nextHealth(), or that was called by it. It also returns the
// field since of the result.
func (r *Runtime) EvaluateInChain(obj map[string]any, script string, useOpenLibs bool, chain Chain) (*health.HealthStatus, Since, error) {
	p := r.programs.get(script)
	if p.err != nil {
		return nil, Since{}, newError(p.err, script, useOpenLibs)
	}
	s := r.acquire(p, useOpenLibs)
	result, err := s.run(p, obj, chain)
	if err != nil {
		s.l.Close()
		return nil, Since{}, newError(err, script, useOpenLibs)
	}
	defer s.release(p)
	status, err := s.readResult(result)
	return status, readSince(result), err
}
