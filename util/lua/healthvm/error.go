package healthvm

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

// maxErrorLength is in characters. Errors are stored in the Application's status.
const maxErrorLength = 4096

var (
	// address matches how Lua prints a value that is not a string, as after error({}).
	address = regexp.MustCompile(`(table|function|userdata|thread|channel): 0x[0-9a-f]+`)
	line    = regexp.MustCompile(chunkName + `:(\d+):`)
	// failedIndex matches what string.find and text:find raise when the string library is not open.
	failedIndex = regexp.MustCompile(`attempt to index a non-table object\((nil|string)\) with key '(\w+)'$`)

	// openGlobals is only ever read.
	openGlobals = sync.OnceValue(func() *lua.LTable { return lua.NewState().G.Global })
)

// Error is the failure of a script to compile or to finish. It reads the same on every run.
type Error struct {
	cause *lua.ApiError
	// Hint adds what Lua's own words leave out: the line, or a library that needs useOpenLibs. It may be empty.
	Hint string
}

func (e *Error) Error() string {
	return e.cause.Error()
}

func (e *Error) Unwrap() error {
	return e.cause
}

func newError(err error, script string, useOpenLibs bool) *Error {
	cause, ok := errors.AsType[*lua.ApiError](err)
	if !ok {
		cause = &lua.ApiError{Type: lua.ApiErrorRun, Object: lua.LString(err.Error()), Cause: err}
	}
	text := cause.Object.String()
	if short := fmt.Sprintf("%.*s", maxErrorLength, text); short != text {
		text = short + "..."
	}
	text = address.ReplaceAllString(text, "$1")

	e := &Error{cause: &lua.ApiError{Type: cause.Type, Object: lua.LString(text), Cause: cause.Cause}}
	if library, member := closedLibrary(text, script); library != "" && !useOpenLibs {
		e.Hint = fmt.Sprintf("the %s library needs useOpenLibs", library)
		if !slices.Contains(Allowed[library], member) {
			e.Hint = library + "." + member + NotAllowed
		}
	} else if raisedAt := line.FindStringSubmatch(cause.StackTrace); raisedAt != nil && !line.MatchString(text) {
		e.Hint = "line " + raisedAt[1]
	}
	return e
}

// closedLibrary names the library that has the member which the script failed to find, if there is one.
func closedLibrary(text, script string) (library, member string) {
	match := failedIndex.FindStringSubmatch(text)
	if match == nil {
		return "", ""
	}
	indexed, member := match[1], match[2]
	for _, name := range slices.Concat(OpenLibraries, []string{lua.IoLibName, lua.ChannelLibName}) {
		if openGlobals().RawGetString(name).(*lua.LTable).RawGetString(member) == lua.LNil {
			continue
		}
		// The nil may as well be a field of the object, unless the script says library.member or names an alias.
		if indexed == name || indexed == "nil" && regexp.MustCompile(`\b`+name+`\s*\.\s*`+member+`\b|=\s*`+name+`\b`).MatchString(script) {
			return name, member
		}
	}
	return "", ""
}
