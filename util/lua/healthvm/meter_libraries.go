package healthvm

import (
	lua "github.com/yuin/gopher-lua"
)

// What a call costs beside its arguments, in steps.
const (
	callSteps       = 4
	formatSteps     = 10
	systemCallSteps = 500
	// tracebackSteps is for each line of the traceback that gopher-lua builds for every error, even a caught one.
	tracebackSteps = 80

	coroutineBytes = 32 << 10
)

// meteredFunctions are those whose cost has no small bound.
var meteredFunctions = map[string]wrapper{
	"collectgarbage":   skipCollection,
	"coroutine.create": meterCoroutine,
	"coroutine.wrap":   meterCoroutine,
	"coroutine.resume": meterProtectedCall,
	"coroutine.yield":  meterCall,
	"next":             meterNext,
	"pcall":            meterProtectedCall,
	"xpcall":           meterProtectedCall,
	"print":            meterSystemCall,
	"rawset":           meterRawSet,
	"select":           meterValues,
	"unpack":           meterUnpack,
	"tonumber":         meterCopy,
	"tostring":         meterToString,

	"string.byte":    meterValues,
	"string.char":    meterValues,
	"string.find":    stringFind,
	"string.format":  meterFormat,
	"string.gmatch":  stringGmatch,
	"string.gsub":    stringGsub,
	"string.lower":   meterCopy,
	"string.match":   stringMatch,
	"string.rep":     meterRep,
	"string.reverse": meterCopy,
	"string.sub":     meterSub,
	"string.upper":   meterCopy,

	"table.concat": meterTableConcat,
	"table.getn":   meterLength,
	"table.maxn":   meterLength,
	"table.insert": meterInsert,
	"table.remove": meterRemove,
	"table.sort":   meterSort,

	"channel.make":    meterMakeChannel,
	"debug.traceback": timed,
	"dofile":          timed,
	"load":            timed,
	"loadfile":        timed,
	"loadstring":      meterLoadString,
}

func (s *state) meterLibraries() {
	l := s.l
	for name, w := range meteredFunctions {
		wrap(s.function(name), w)
	}
	for _, name := range listFunctions {
		wrap(s.function(name), padFirst)
	}
	wrap(iteratorOf(s.function("ipairs")), func(l *lua.LState, original lua.LGFunction) int {
		meterOf(l).work(l, callSteps/2)
		return padFirst(l, original)
	})
	wrap(iteratorOf(s.function("string.gmatch")), nextMatch)
	wrap(s.pairsIterator(), meterNext)
	wrapAll(l.GetGlobal(lua.MathLibName), meterValues)
	wrapAll(l.GetGlobal(lua.OsLibName), meterSystemCall)
	wrap(s.safeOSLoader(), func(l *lua.LState, load lua.LGFunction) int {
		results := load(l)
		wrapAll(l.Get(-1), meterSystemCall)
		return results
	})
	wrapAll(l.GetGlobal(lua.IoLibName), timed)
	wrapAll(l.GetTypeMetatable("FILE*"), timed)
	wrapAll(l.GetGlobal(lua.ChannelLibName), timed)
	if methods, ok := l.GetMetatable(lua.LChannel(nil)).(*lua.LTable); ok {
		wrap(methods.RawGetString("send").(*lua.LFunction), refuseBlockingSend)
	}
	// The second loader of require reads Lua files.
	wrap(l.G.Registry.RawGetString("_LOADERS").(*lua.LTable).RawGetInt(2).(*lua.LFunction), timed)

	// Coroutines take their options from here. Their stacks start small, and grow to the usual size.
	l.Options.RegistrySize, l.Options.RegistryMaxSize, l.Options.RegistryGrowStep = 512, lua.RegistrySize, 512
}

// iteratorOf returns the function that fn returns for a loop to call. Both may be nil.
func iteratorOf(fn *lua.LFunction) *lua.LFunction {
	if fn == nil {
		return nil
	}
	return fn.Upvalues[0].Value().(*lua.LFunction)
}

func wrapAll(library lua.LValue, w wrapper) {
	if table, ok := library.(*lua.LTable); ok {
		table.ForEach(func(_, member lua.LValue) {
			fn, _ := member.(*lua.LFunction)
			wrap(fn, w)
		})
	}
}

// timed is for what blocks, or brings in code that has no guards.
func timed(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).startTimer()
	return original(l)
}

func meterLoadString(l *lua.LState, _ lua.LGFunction) int {
	source := l.CheckString(1)
	meterOf(l).allocate(l, coroutineBytes+len(source)*allocatedBytesPerStep*4)
	meterOf(l).startTimer()
	proto, err := compile(source, l.OptString(2, chunkName))
	if err != nil {
		l.Push(lua.LNil)
		l.Push(lua.LString(err.Error()))
		return 2
	}
	l.Push(l.NewFunctionFromProto(proto))
	return 1
}

func meterMakeChannel(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).allocate(l, product(l.OptInt(1, 0), slotBytes))
	return original(l)
}

// refuseBlockingSend is needed because send ignores the timer, and no other goroutine will ever receive.
func refuseBlockingSend(l *lua.LState, original lua.LGFunction) int {
	if channel := l.CheckChannel(1); len(channel) == cap(channel) {
		l.RaiseError("sending on a full channel would never end")
	}
	return original(l)
}

// meterCoroutine puts the new coroutine on the same meter. gopher-lua would derive a context for it, and count nothing.
func meterCoroutine(l *lua.LState, original lua.LGFunction) int {
	m := meterOf(l)
	m.allocate(l, coroutineBytes)
	l.RemoveContext()
	defer l.SetContext(m)
	results := original(l)
	thread := l.Get(-1)
	if wrapped, ok := thread.(*lua.LFunction); ok {
		thread = wrapped.Upvalues[0].Value()
	}
	thread.(*lua.LState).SetContext(m)
	return results
}

func meterProtectedCall(l *lua.LState, original lua.LGFunction) int {
	m := meterOf(l)
	before := m.instructions
	results := original(l)
	if l.Get(-results) == lua.LFalse {
		// The stack at the error was no deeper than it is here, and a frame for each instruction since.
		depth := 1
		for _, deeper := l.GetStack(depth); deeper; _, deeper = l.GetStack(depth) {
			depth *= 2
		}
		m.work(l, tracebackSteps*(depth+min(m.instructions-before, lua.CallStackSize)))
		m.allocate(l, 2*stringLen(l.Get(-1)))
	}
	return results
}

func meterSystemCall(l *lua.LState, original lua.LGFunction) int {
	m := meterOf(l)
	// os.date makes up to ten characters of each.
	m.allocate(l, 10*argumentBytes(l))
	m.work(l, systemCallSteps)
	return original(l)
}

// meterValues is for functions that take or give any number of values.
func meterValues(l *lua.LState, original lua.LGFunction) int {
	results := original(l)
	meterOf(l).work(l, l.GetTop())
	return results
}

func meterCall(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).work(l, callSteps)
	return original(l)
}

// skipCollection leaves the garbage, since gopher-lua would collect the whole controller's.
func skipCollection(l *lua.LState, _ lua.LGFunction) int {
	meterOf(l).work(l, callSteps)
	return 0
}

func meterToString(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).work(l, formatSteps)
	return original(l)
}

func argumentBytes(l *lua.LState) int {
	bytes := 0
	for i := range l.GetTop() {
		bytes += stringLen(l.Get(i + 1))
	}
	return bytes
}

// product cannot overflow or be negative. Its ceiling is far above every limit.
func product(a, b int) int {
	return int(min(max(float64(a)*float64(b), 0), 1<<30))
}
