package healthvm

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	lua "github.com/yuin/gopher-lua"
	luajson "layeh.com/gopher-json"
)

// InvalidStatus starts the message of a result that has no valid status.
const InvalidStatus = "Lua returned an invalid health status"

func (s *state) readResult(result lua.LValue) (*health.HealthStatus, error) {
	if result == lua.LNil {
		return nil, nil
	}
	table, ok := result.(*lua.LTable)
	if !ok {
		return nil, fmt.Errorf("expect table output from Lua script, not %s", result.Type())
	}
	status, ok := readPlain(table)
	if !ok {
		if err := s.checkResultSize(table); err != nil {
			return nil, err
		}
		return readAsJSON(table)
	}
	return validated(status), nil
}

// readPlain is an optimisation for the usual result, which has nothing but the known fields, as valid text.
func readPlain(table *lua.LTable) (*health.HealthStatus, bool) {
	status := &health.HealthStatus{}
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		if key == lua.LString(sinceField) && (value.Type() == lua.LTString || value.Type() == lua.LTBool) {
			continue
		}
		text, ok := value.(lua.LString)
		if !ok || len(text) > maxResultBytes/4 || !utf8.ValidString(string(text)) {
			return nil, false
		}
		switch key {
		case lua.LString("status"):
			status.Status = health.HealthStatusCode(text)
		case lua.LString("message"):
			status.Message = string(text)
		case lua.LString("deletionMessage"):
			status.DeletionMessage = string(text)
		default:
			return nil, false
		}
	}
	_, hasFarKeys := farKeysOf(table)
	return status, status.Status != "" && !hasFarKeys
}

// readAsJSON defines what a result means: the names of its fields ignore case, and it must all be encodable.
func readAsJSON(table *lua.LTable) (*health.HealthStatus, error) {
	problem := ""
	first, _ := table.Next(lua.LNil)
	if first == lua.LNil {
		problem = "the table is empty"
	} else if first.Type() == lua.LTNumber {
		problem = "the table is a list, with no status field"
	}
	badMessage := false
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		switch name := lua.LVAsString(key); {
		case value.Type() == lua.LTString:
		case strings.EqualFold(name, "status"):
			problem = fmt.Sprintf("status is a %s, not a string", value.Type())
		case strings.EqualFold(name, "message"), strings.EqualFold(name, "deletionMessage"):
			table.RawSet(key, lua.LString(asMessage(value)))
			badMessage = true
		}
	}

	encoded, err := luajson.Encode(table)
	if err != nil {
		return nil, err
	}
	if problem != "" {
		return invalid(problem), nil
	}
	status := &health.HealthStatus{}
	if err := json.Unmarshal(encoded, status); err != nil {
		return nil, err
	}
	if badMessage && status.Status == "" {
		return invalid("there is no status, and the message is not a string"), nil
	}
	return validated(status), nil
}

func invalid(why string) *health.HealthStatus {
	return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: InvalidStatus + ": " + why}
}

// asMessage words a message that is not a string. false, as from `failed and "why"`, means that there is none.
func asMessage(value lua.LValue) string {
	if value == lua.LFalse {
		return ""
	}
	if value.Type() == lua.LTNumber {
		return value.String()
	}
	if encoded, err := luajson.Encode(value); err == nil {
		return string(encoded)
	}
	return fmt.Sprintf("Lua returned a %s as the message", value.Type())
}

func validated(status *health.HealthStatus) *health.HealthStatus {
	switch status.Status {
	case health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusSuspended,
		health.HealthStatusDegraded, health.HealthStatusMissing, health.HealthStatusUnknown:
		return status
	}
	return &health.HealthStatus{Status: health.HealthStatusUnknown, Message: InvalidStatus}
}
