package healthvm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// state is a Lua interpreter with the libraries that health scripts get.
type state struct {
	l     *lua.LState
	meter meter
	// reuse is nil in a state that serves one run.
	reuse *reuse
	// lazy is nil in a state that converts the whole object before the run.
	lazy *lazyMaps
}

func newState(safeOS lua.LGFunction, useOpenLibs bool) *state {
	l := lua.NewState(lua.Options{SkipOpenLibs: !useOpenLibs})
	// Opening these again matters with useOpenLibs too: it empties package.loaded, so that require("os") gives safeOS.
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	l.PreloadModule(lua.OsLibName, safeOS)
	// It is there because resource actions have it.
	l.SetGlobal("actionParams", l.CreateTable(0, 0))
	closeLibraries(l)

	s := &state{l: l}
	s.hideAddresses()
	s.meterLibraries()
	return s
}

// run returns the last value that the script returns.
func (s *state) run(p *program, obj map[string]any, chain Chain) (lua.LValue, error) {
	s.meter.start(s.l)
	if chain.Caller != nil {
		s.meter.continueFrom(chain.Caller.meter)
		defer func() { chain.Caller.meter.steps = s.meter.steps }()
	}
	if p.namesNextHealth {
		s.defineNextHealth(chain)
	}
	if p.namesHealthOf {
		s.defineHealthOf(chain)
	}
	s.l.SetGlobal("obj", s.convert(obj))
	s.l.Push(s.l.NewFunctionFromProto(p.proto))
	err := s.call()
	// pcall may have caught the error of a limit.
	if exceeded := s.meter.finish(); exceeded != nil {
		err = exceeded
	}
	return s.l.Get(-1), err
}

func (s *state) call() (err error) {
	defer func() {
		// gopher-lua panics while it words the error, if the stack runs out in a tail call.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the Lua interpreter gave up, most likely on a stack overflow: %v", cause)
		}
	}()
	return s.l.PCall(0, lua.MultRet, nil)
}
