package healthvm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua's matcher cannot be interrupted, so these functions replace the four that call it. They keep its answers,
// also where those are not the manual's.

const specialCharacters = "^$()%.[]*+-?"

// matches are those of one pattern in text.
type matches struct {
	text     string
	captures int
	// spans has the captures of one match after another.
	spans []span
}

func (m matches) count() int {
	return len(m.spans) / m.captures
}

func (m matches) span(match, capture int) span {
	return m.spans[match*m.captures+capture]
}

// value returns a capture, counted from 1. If the pattern has none, the whole match is the first.
func (m matches) value(l *lua.LState, match, capture int) lua.LValue {
	if capture > 1 && capture >= m.captures {
		l.RaiseError("invalid capture index")
	}
	meterOf(l).work(l, formatSteps/2)
	s := m.span(match, min(capture, m.captures-1))
	if s.end == noEnd {
		return lua.LNumber(s.start + 1)
	}
	return lua.LString(m.text[s.start:s.end])
}

// push pushes the captures of a match, and returns their number.
func (m matches) push(l *lua.LState, match int) int {
	results := max(m.captures-1, 1)
	for i := range results {
		l.Push(m.value(l, match, i+1))
	}
	return detach(l, m.text, results)
}

func stringFind(l *lua.LState, original lua.LGFunction) int {
	text, source := l.CheckString(1), l.CheckString(2)
	if source == "" {
		return original(l)
	}
	start := l.OptInt(3, 1)
	if start < 0 {
		start += len(text) + 1
	}
	start = max(start-1, 0)

	// An optimisation: a pattern that is only text needs no matcher.
	if l.GetTop() == 2 && !strings.ContainsAny(source, specialCharacters) {
		l.Push(lua.LNumber(1))
		l.Push(lua.LTrue)
	}
	if l.GetTop() == 4 && l.ToBool(4) {
		end, results := len(text), original(l)
		if results > 1 {
			end = l.ToInt(-1)
		}
		meterOf(l).work(l, callSteps+searchSteps(text[start:end], source))
		return results
	}

	found := findMatches(l, text, source, start, 1)
	if found.count() == 0 {
		l.Push(lua.LNil)
		return 1
	}
	l.Push(lua.LNumber(found.spans[0].start + 1))
	l.Push(lua.LNumber(found.spans[0].end))
	if found.captures == 1 {
		return 2
	}
	return 2 + found.push(l, 0)
}

// searchSteps is for a plain search through text. That races to each byte that source starts with, and compares there.
func searchSteps(text, source string) int {
	stops := min(strings.Count(text, source[:1]), len(text)/16)
	return len(text)/scannedBytesPerStep + stops/4 + product(stops, len(source)/256)/4
}

func stringMatch(l *lua.LState, _ lua.LGFunction) int {
	text, source, start := l.CheckString(1), l.CheckString(2), l.OptInt(3, 1)
	if start < 0 {
		start += len(text) + 1
	}
	found := findMatches(l, text, source, max(start-1, 0), 1)
	if found.count() == 0 {
		return 0
	}
	return found.push(l, 0)
}

// iteration is the state of a gmatch. It is kept by value, where a census can see it.
type iteration struct {
	matches
	next int
}

func stringGmatch(l *lua.LState, _ lua.LGFunction) int {
	state := l.NewUserData()
	state.Value = iteration{matches: findMatches(l, l.CheckString(1), l.CheckString(2), 0, -1)}
	l.Push(l.Get(lua.UpvalueIndex(1)))
	l.Push(state)
	return 2
}

func nextMatch(l *lua.LState, _ lua.LGFunction) int {
	state := l.CheckUserData(1)
	i := state.Value.(iteration)
	if i.next == i.count() {
		return 0
	}
	state.Value = iteration{i.matches, i.next + 1}
	return i.push(l, i.next)
}

// substitution is the state of a gsub.
type substitution struct {
	matches
	result []byte
	// held shows the rest to a census, since a replacement function may call gsub again.
	held *lua.LUserData
}

func stringGsub(l *lua.LState, _ lua.LGFunction) int {
	text, source := l.CheckString(1), l.CheckString(2)
	l.CheckTypes(3, lua.LTString, lua.LTTable, lua.LTFunction)
	s := substitution{matches: findMatches(l, text, source, 0, l.OptInt(4, -1)), held: l.NewUserData()}
	if s.count() == 0 {
		l.SetTop(1)
		l.Push(lua.LNumber(0))
		return 2
	}
	s.held.Value = s
	l.Push(s.held)
	copied := 0
	for match := range s.count() {
		whole := s.span(match, 0)
		s.write(l, text[copied:whole.start])
		if copied = int(whole.start); s.replace(l, match, l.Get(3)) {
			copied = int(whole.end)
		}
	}
	s.write(l, text[copied:])
	meterOf(l).allocate(l, len(s.result))
	s.held.Value = nil
	l.Push(lua.LString(s.result))
	l.Push(lua.LNumber(s.count()))
	return 2
}

func (s *substitution) write(l *lua.LState, part string) {
	meterOf(l).work(l, 1)
	if len(s.result)+len(part) > cap(s.result) {
		s.result = grow(l, s.result, len(part), 1)
		s.held.Value = *s
	}
	s.result = append(s.result, part...)
}

// replace writes what takes the place of a match, or reports that it stays.
func (s *substitution) replace(l *lua.LState, match int, replacement lua.LValue) bool {
	var value lua.LValue
	switch replacement := replacement.(type) {
	case lua.LString:
		s.expand(l, match, string(replacement))
		return true
	case *lua.LTable:
		key := s.value(l, match, 1)
		meterOf(l).read(l, key)
		value = l.GetTable(replacement, key)
	default:
		l.Push(replacement)
		l.Call(s.push(l, match), 1)
		value = l.Get(-1)
		l.Pop(1)
	}
	meterOf(l).work(l, formatSteps)
	s.write(l, lua.LVAsString(value))
	return lua.LVAsBool(value)
}

// expand writes a template. A % stays, unless it comes before a digit or another %.
func (s *substitution) expand(l *lua.LState, match int, template string) {
	for {
		i := strings.IndexByte(template, '%')
		if i < 0 || i == len(template)-1 {
			s.write(l, template)
			return
		}
		s.write(l, template[:i])
		switch c := template[i+1]; {
		case c == '%':
			s.write(l, "%")
		case '0' <= c && c <= '9':
			s.write(l, s.value(l, match, int(c-'0')).String())
		default:
			s.write(l, template[i:i+2])
		}
		template = template[i+2:]
	}
}
