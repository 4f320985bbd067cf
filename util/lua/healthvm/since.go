package healthvm

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

const (
	sinceField      = "since"
	waitingForField = "waitingFor"
)

// Since is when the state that a script reports began. It is zero if the script does not say.
type Since struct {
	// Time is from a string in RFC 3339 form.
	Time time.Time
	// LastWrite is from true, by which a script says that the status has no such time.
	LastWrite bool
	// WaitingFor is the message with which a Healthy verdict reads Progressing until the grace ends.
	WaitingFor string
}

// readSince ignores any other value, since a script may have had a field of that name before it meant anything.
func readSince(result lua.LValue) Since {
	table, ok := result.(*lua.LTable)
	if !ok {
		return Since{}
	}
	waitingFor, _ := table.RawGetString(waitingForField).(lua.LString)
	switch value := table.RawGetString(sinceField).(type) {
	case lua.LBool:
		if value {
			return Since{LastWrite: true, WaitingFor: string(waitingFor)}
		}
	case lua.LString:
		if since, err := time.Parse(time.RFC3339, string(value)); err == nil {
			// Go writes a time that was never set as the year 1.
			return Since{Time: since.Truncate(time.Second), LastWrite: since.IsZero(), WaitingFor: string(waitingFor)}
		}
	}
	return Since{}
}
