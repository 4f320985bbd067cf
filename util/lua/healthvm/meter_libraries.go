package healthvm

import (
	lua "github.com/yuin/gopher-lua"
)

// What a call costs beside its arguments, in steps.
const (
	callSteps   = 4
	formatSteps = 6

	coroutineBytes = 32 << 10
)

// meteredFunctions are those whose cost has no small bound.
var meteredFunctions = map[string]wrapper{
	"collectgarbage":   skipCollection,
	"coroutine.create": meterCoroutine,
	"coroutine.wrap":   meterCoroutine,
	"coroutine.resume": meterCall,
	"coroutine.yield":  meterCall,
	"next":             meterNext,
	"pcall":            meterPCall,
	"xpcall":           meterXPCall,
	"print":            printLine,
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

	"debug.traceback": meterTraceback,
	"load":            loadPieces,
	"loadstring":      loadString,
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
	wrap(iteratorOf(s.function("pairs")), meterNext)
	wrapAll(l.GetGlobal(lua.MathLibName), meterValues)
	meterOS(l.GetGlobal(lua.OsLibName))
	wrap(s.safeOSLoader(), func(l *lua.LState, load lua.LGFunction) int {
		results := load(l)
		meterOS(l.Get(-1))
		return results
	})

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
	coroutine := thread.(*lua.LState)
	coroutine.SetContext(m)
	// Nothing reads the traceback of a coroutine's error, so none is built.
	coroutine.Panic = func(l *lua.LState) { panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: l.Get(-1)}) }
	return results
}

// meterValues is for functions that take or give any number of values.
func meterValues(l *lua.LState, original lua.LGFunction) int {
	results := original(l)
	meterOf(l).work(l, 1+l.GetTop()/6)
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
