package healthvm

import (
	"strings"
	"sync"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	lua "github.com/yuin/gopher-lua"
)

// NextHealth is the function by which a script asks for the verdict of the next check.
const NextHealth = "nextHealth"

const (
	// stateBytes is what a script that waits for the next one takes just by existing. It bounds the length of a chain.
	stateBytes = 150 << 10
	// roughBytes is how much a caller may be charged by estimate, to save a census.
	roughBytes = 64 << 10
)

// Chain is a script's place among the checks of a resource. In the zero Chain it stands alone.
type Chain struct {
	// Caller is the script that asked for this one's verdict, and whose limits it shares.
	Caller *Caller
	// Next gives the verdict for nextHealth(). It is called at most once.
	Next func(*Caller) (*health.HealthStatus, error)
	// Neighbour gives the verdict for healthOf(), or nil if the resource is unknown. An error ends the run.
	Neighbour func(*Caller, Reference) (*Verdict, error)
}

// Caller is a script that waits in nextHealth() or healthOf().
type Caller struct {
	meter *meter
}

// NamesNextHealth reports whether script may call nextHealth(). No other script gets that global.
func NamesNextHealth(script string) bool {
	return strings.Contains(script, NextHealth)
}

func (s *state) defineNextHealth(chain Chain) {
	verdict := sync.OnceValues(func() (*health.HealthStatus, error) {
		if chain.Next == nil {
			return nil, nil
		}
		return chain.Next(&Caller{meter: &s.meter})
	})
	s.l.SetGlobal(NextHealth, s.l.NewFunction(func(l *lua.LState) int {
		status, err := verdict()
		s.meter.allocate(l, tableBytes)
		if err != nil {
			l.RaiseError("%s(): %v", NextHealth, err)
		}
		if status == nil {
			l.Push(lua.LNil)
			return 1
		}
		l.Push(statusTable(l, status))
		return 1
	}))
}

func statusTable(l *lua.LState, status *health.HealthStatus) *lua.LTable {
	table := l.CreateTable(0, 3)
	table.RawSetString("status", lua.LString(status.Status))
	table.RawSetString("message", lua.LString(status.Message))
	if status.DeletionMessage != "" {
		table.RawSetString("deletionMessage", lua.LString(status.DeletionMessage))
	}
	return table
}

// continueFrom starts a run with what its caller has already taken.
func (m *meter) continueFrom(caller *meter) {
	held := maxMemory - caller.callersBytes - caller.headroom + caller.allocated
	if held > roughBytes {
		bytes, _ := census(caller.l, maxMemory+caller.objectBytes)
		held = max(bytes-caller.objectBytes, 0)
	}
	m.callersBytes = caller.callersBytes + held + stateBytes
	m.steps, m.started, m.headroom = caller.steps, caller.started, maxMemory-m.callersBytes
	if m.headroom < 0 {
		m.stop(errMemory)
	}
}
