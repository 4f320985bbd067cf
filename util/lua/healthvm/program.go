package healthvm

import (
	"fmt"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
)

const (
	// chunkName is what errors call the script.
	chunkName = "<string>"

	// maxCachedBytes bounds the source of the cached programs. The built-in scripts come to a tenth of it, so starting
	// over when it is reached is only a safety valve.
	maxCachedBytes = 8 << 20
	// programOverhead keeps tiny scripts from being cached by the million.
	programOverhead = 1 << 10
)

// program is a compiled script. It never changes, so any number of states can run it.
type program struct {
	proto *lua.FunctionProto
	err   error
	footprint
	namesNextHealth, namesHealthOf bool
}

func newProgram(script string) *program {
	proto, err := compile(script, chunkName)
	if err != nil {
		return &program{err: &lua.ApiError{Type: lua.ApiErrorSyntax, Object: lua.LString(err.Error()), Cause: err}}
	}
	p := &program{proto: proto, footprint: footprintOf(proto), namesNextHealth: NamesNextHealth(script), namesHealthOf: NamesHealthOf(script)}
	if p.namesNextHealth {
		p.globals = append(p.globals, NextHealth)
	}
	if p.namesHealthOf {
		p.globals = append(p.globals, HealthOf)
	}
	keepKeysBoxed(proto)
	return p
}

func compile(script, name string) (proto *lua.FunctionProto, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s cannot be compiled: %v", name, cause)
		}
	}()
	chunk, err := parse.Parse(strings.NewReader(script), name)
	if err != nil {
		return nil, err
	}
	if proto, err = lua.Compile(instrument(chunk), name); err != nil {
		return nil, err
	}
	linkGuards(proto)
	// A chunk has no name for the table of its arguments, but gopher-lua would build one on every run.
	proto.IsVarArg &^= lua.VarArgNeedsArg
	return proto, nil
}

// programCache finds programs by their source, so an edited script needs no invalidation.
type programCache struct {
	mu       sync.RWMutex
	programs map[string]*program
	bytes    int
}

func (c *programCache) get(script string) *program {
	c.mu.RLock()
	p := c.programs[script]
	c.mu.RUnlock()
	if p != nil {
		return p
	}

	p = newProgram(script)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.programs == nil || c.bytes > maxCachedBytes {
		c.programs, c.bytes = map[string]*program{}, 0
	}
	c.programs[script] = p
	c.bytes += len(script) + programOverhead
	return p
}
