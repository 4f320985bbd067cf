package healthvm

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// lineSteps is for each line that a script prints.
const lineSteps = 150

// printLine is print with one write, where gopher-lua makes two for each value.
func printLine(l *lua.LState, _ lua.LGFunction) int {
	m, values := meterOf(l), make([]string, l.GetTop())
	for i := range values {
		values[i] = l.ToStringMeta(l.Get(i + 1)).String()
		m.allocate(l, 2*len(values[i]))
		// Whatever reads the output works on each byte and line too.
		m.work(l, 2*formatSteps+len(values[i])/2+strings.Count(values[i], "\n")*lineSteps/4)
	}
	m.work(l, lineSteps)
	fmt.Println(strings.Join(values, "\t"))
	return 0
}

// meterOS takes the os library, the safe one, or nil.
func meterOS(library lua.LValue) {
	if table, ok := library.(*lua.LTable); ok {
		wrap(table.RawGetString("date").(*lua.LFunction), meterDate)
		wrap(table.RawGetString("time").(*lua.LFunction), meterTime)
	}
}

func meterDate(l *lua.LState, original lua.LGFunction) int {
	m, format := meterOf(l), l.ToString(1)
	fields := strings.Count(format, "%")
	// A field makes up to twenty characters.
	m.allocate(l, 2*(len(format)+20*fields))
	m.work(l, formatSteps+len(format)/8+callSteps*fields)
	results := original(l)
	if l.Get(-1).Type() == lua.LTTable {
		m.allocate(l, 2*mapTableBytes)
	}
	return results
}

func meterTime(l *lua.LState, original lua.LGFunction) int {
	steps := callSteps
	if date := l.ToTable(1); date != nil {
		for _, field := range []string{"year", "month", "day", "hour", "min", "sec"} {
			steps += 1 + stringLen(date.RawGetString(field))/8
		}
	}
	meterOf(l).work(l, steps)
	return original(l)
}
