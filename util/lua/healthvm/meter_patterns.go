package healthvm

import (
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/pm"
)

// gopher-lua's matcher cannot be interrupted. These wrappers count how far it goes and what it builds, but most of its
// backtracking they cannot.
const (
	// patternSteps is for each position at which a pattern is tried.
	patternSteps = 2
	// matchBytes is for each match, since gmatch and gsub find them all first.
	matchBytes = 48
	// maxRepetition bounds what one * or + may span, because the matcher recurses for each character.
	maxRepetition = 128 << 10

	specialCharacters = "^$()%.[]*+-?"
)

var (
	errRepetition = fmt.Errorf("a * or + in a pattern could span more than %d KiB", maxRepetition>>10)

	leadingWildcard = regexp.MustCompile(`^\(*\.[*+-]`)
	// patternItem matches one class of a pattern, and the * or + after it.
	patternItem = regexp.MustCompile(`(?s)(%.|\[\^?\]?(?:%.|[^\]])*\]|.)([*+])?`)
)

func meterFind(l *lua.LState, original lua.LGFunction) int {
	// An optimisation: a pattern that is only text needs no matcher.
	if pattern := l.ToString(2); l.GetTop() == 2 && pattern != "" && !strings.ContainsAny(pattern, specialCharacters) {
		l.Push(lua.LNumber(1))
		l.Push(lua.LTrue)
	}
	if l.GetTop() == 4 && l.ToBool(4) {
		rest, results := len(searchedText(l)), original(l)
		if results > 1 {
			rest -= len(l.ToString(1)) - l.ToInt(-1)
		}
		meterOf(l).work(l, max(rest, 0)/32)
		return results
	}
	return meterSearch(l, original, func(text string, results int) int {
		return len(text) - len(l.ToString(1)) + l.ToInt(-results+1)
	})
}

func meterMatch(l *lua.LState, original lua.LGFunction) int {
	return meterSearch(l, original, func(text string, _ int) int {
		// string.match does not say where it matched, but it was no earlier than this.
		capture := l.ToString(-1)
		return strings.Index(text, capture) + len(capture)
	})
}

// meterSearch charges for a search as far as it went, so that stepping through a long text stays linear.
func meterSearch(l *lua.LState, original lua.LGFunction, reached func(text string, results int) int) int {
	text, pattern := searchedText(l), l.CheckString(2)
	meterOf(l).checkPattern(l, text, pattern)
	results := original(l)
	distance := len(text)
	switch {
	case results > 0 && l.Get(-1) != lua.LNil:
		distance = max(reached(text, results), 0)
	case strings.HasPrefix(pattern, "^"):
		distance = 0
	case leadingWildcard.MatchString(pattern):
		// The usual kind of backtracking: from each position it went on to the end.
		distance = product(distance, distance/(3*patternSteps)+1)
	}
	meterOf(l).work(l, distance*patternSteps)
	return detach(l, stringLen(l.Get(1)), results)
}

// searchedText returns the subject of string.find or string.match, from where the search starts.
func searchedText(l *lua.LState) string {
	subject, start := l.CheckString(1), l.ToInt(3)
	if start < 0 {
		start += len(subject) + 1
	}
	return subject[min(max(start, 1)-1, len(subject)):]
}

func meterGmatch(l *lua.LState, original lua.LGFunction) int {
	subject := l.CheckString(1)
	meterOf(l).countMatches(l, subject, l.CheckString(2), -1)
	meterOf(l).allocate(l, len(subject))
	results := original(l)
	iterator, length := *l.ToFunction(-results), len(subject)
	wrap(&iterator, func(l *lua.LState, next lua.LGFunction) int { return detach(l, length, next(l)) })
	l.Replace(-results, &iterator)
	return results
}

func meterGsub(l *lua.LState, original lua.LGFunction) int {
	m, subject := meterOf(l), l.CheckString(1)
	matches, matched := m.countMatches(l, subject, l.CheckString(2), l.ToInt(4))
	size := len(subject)
	// gopher-lua copies the whole text twice for each replacement.
	replace := func(l *lua.LState, times int) {
		if 4*size > maxMemory {
			m.allocate(l, 4*size)
		}
		m.work(l, product(times, formatSteps+size/allocatedBytesPerStep))
	}

	switch replacement := l.Get(3).(type) {
	case lua.LString:
		size += product(matches, len(replacement)) + product(strings.Count(string(replacement), "%"), matched)
		replace(l, matches)
	case *lua.LTable, *lua.LFunction:
		l.Replace(3, l.NewClosure(func(l *lua.LState) int {
			if replacement.Type() == lua.LTTable {
				l.Push(l.GetTable(replacement, l.Get(1)))
			} else {
				l.Insert(replacement, 1)
				l.Call(l.GetTop()-1, 1)
			}
			if lua.LVAsBool(l.Get(-1)) {
				size += stringLen(l.Get(-1))
				replace(l, 1)
			}
			return 1
		}, replacement))
	}
	results := original(l)
	m.allocate(l, size)
	return results
}

// countMatches charges for finding the first limit matches, or all if limit is not positive. It takes them in batches,
// to stop before they fill the memory. It returns their number and total length.
func (m *meter) countMatches(l *lua.LState, subject, pattern string, limit int) (matches, matched int) {
	m.checkPattern(l, subject, pattern)
	text := []byte(subject)
	for start := 0; start <= len(text) && (limit <= 0 || matches < limit); {
		batch := 1024
		if limit > 0 {
			batch = min(batch, limit-matches)
		}
		// The library function reports a malformed pattern.
		found, _ := pm.Find(pattern, text, start, batch)
		next := len(text) + 1
		for _, match := range found {
			matches++
			matched += match.Capture(1) - match.Capture(0)
			if len(found) == batch {
				next = max(match.Capture(1), match.Capture(0)+1)
			}
		}
		if strings.HasPrefix(pattern, "^") {
			m.work(l, 2*patternSteps*matched)
			break
		}
		// The library function will do it all again.
		m.work(l, 2*patternSteps*(next-start))
		start = next
	}
	m.allocate(l, matches*matchBytes)
	return matches, matched
}

// checkPattern charges for compiling pattern, and refuses one that could recurse too deeply in text.
func (m *meter) checkPattern(l *lua.LState, text, pattern string) {
	m.work(l, formatSteps*(len(pattern)+2))
	// No match can start before the text that the pattern starts with.
	if len(text) > maxRepetition {
		_, text, _ = strings.Cut(text, literalPrefix(pattern))
	}
	if len(text) <= maxRepetition {
		return
	}
	for _, item := range patternItem.FindAllStringSubmatch(pattern, -1) {
		if class, repeated := item[1], item[2] != ""; repeated && m.hasLongRun(l, text, class) {
			m.exceed(errRepetition)
		}
	}
	m.work(l, 2*formatSteps*len(pattern))
}

func literalPrefix(pattern string) string {
	end := strings.IndexAny(pattern, specialCharacters)
	switch {
	case end < 0:
		return pattern
	case end > 0 && strings.ContainsAny(pattern[end:end+1], "*?-"):
		return pattern[:end-1]
	}
	return pattern[:end]
}

// hasLongRun reports whether maxRepetition of text, in whole blocks, is all of class. It tries the end of each stretch
// first, since that is nearly always enough to pass over it.
func (m *meter) hasLongRun(l *lua.LState, text, class string) bool {
	const block, sample = maxRepetition / 8, 64
	allOfClass := func(part string) bool {
		m.work(l, 4*formatSteps+len(part))
		run, _ := pm.Find("^"+class+"*", []byte(part), 0, 1)
		return len(run) == 1 && run[0].Capture(1) == len(part)
	}
	for end := maxRepetition; end <= len(text); {
		start := end
		for allOfClass(text[start-sample:start]) && allOfClass(text[start-block:start]) {
			if start -= block; end-start == maxRepetition {
				return true
			}
		}
		end = start + maxRepetition
	}
	return false
}
