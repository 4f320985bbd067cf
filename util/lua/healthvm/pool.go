package healthvm

import (
	lua "github.com/yuin/gopher-lua"
)

const (
	// maxIdleStates is for each of the two sets of libraries. A state takes about 150 KB.
	maxIdleStates = 32
	// maxGlobalNames bounds the names that a state has seen, since gopher-lua's tables never forget a key.
	maxGlobalNames = 1024
	// maxStepsBeforeReuse keeps out the states of long runs, whose dead call frames may hold on to much memory.
	maxStepsBeforeReuse = 12_500
)

// pool holds idle states, by useOpenLibs. Making a state costs many times more than a typical script.
type pool map[bool]chan *state

func newPool() pool {
	return pool{false: make(chan *state, maxIdleStates), true: make(chan *state, maxIdleStates)}
}

// reuse is what it takes to make a state as good as new.
type reuse struct {
	idle chan *state
	// globals has the first value of every global that the state has had.
	globals map[string]lua.LValue
	modules *lua.LTable
	// spoilt is set once a script has had its hands on a library.
	spoilt bool
}

func (r *Runtime) acquire(p *program, useOpenLibs bool) *state {
	if p.needsOwnState {
		return newState(r.safeOS, useOpenLibs)
	}
	idle := r.idle[useOpenLibs]
	select {
	case s := <-idle:
		return s
	default:
		s := newState(r.safeOS, useOpenLibs)
		s.prepareForReuse(idle)
		s.convertLazily()
		return s
	}
}

// release is for a state whose run succeeded. An error may have left anything half done.
func (s *state) release(p *program) {
	if s.reuse != nil && s.reset(p) {
		select {
		case s.reuse.idle <- s:
			return
		default:
		}
	}
	s.l.Close()
}

func (s *state) prepareForReuse(idle chan *state) {
	s.reuse = &reuse{idle: idle, globals: map[string]lua.LValue{}, modules: s.l.G.Registry.RawGetString("_LOADED").(*lua.LTable)}
	s.l.G.Global.ForEach(func(name, value lua.LValue) { s.reuse.globals[name.String()] = value })
	// The key takes room from now on, so that a census does not depend on whether an earlier script used it.
	s.reuse.modules.RawSetString(lua.OsLibName, lua.LTrue)
	s.reuse.modules.RawSetString(lua.OsLibName, lua.LNil)

	// The string library is its own metatable, so ("")[key] gives the library itself if key is "__index".
	library, ok := s.l.GetGlobal(lua.StringLibName).(*lua.LTable)
	if !ok {
		return
	}
	watched := s.l.CreateTable(0, 1)
	watched.RawSetString("__index", s.l.NewFunction(func(l *lua.LState) int {
		member := library.RawGet(l.Get(2))
		if member == lua.LValue(library) {
			s.reuse.spoilt = true
			l.SetMetatable(lua.LString(""), library)
		}
		l.Push(member)
		return 1
	}))
	s.l.SetMetatable(lua.LString(""), watched)
}

// reset undoes a run of p, and reports whether the state can serve another.
func (s *state) reset(p *program) bool {
	if s.reuse.spoilt || s.meter.steps > maxStepsBeforeReuse || s.l.G.Registry.RawGetString(serialsKey) != lua.LNil {
		return false
	}
	for _, name := range p.globals {
		if _, ok := s.reuse.globals[name]; !ok {
			s.reuse.globals[name] = lua.LNil
		}
		s.l.G.Global.RawSetString(name, s.reuse.globals[name])
	}
	s.l.G.Global.RawSetString("obj", lua.LNil)
	s.reuse.modules.RawSetString(lua.OsLibName, lua.LNil)
	s.l.SetTop(0)
	return len(s.reuse.globals) <= maxGlobalNames
}
