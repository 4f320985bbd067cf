package healthvm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// Encoding a result cannot be interrupted, and takes time in proportion to its size times its depth.
const (
	maxResultBytes = 1 << 20
	maxResultDepth = 100
)

func (s *state) checkResultSize(result *lua.LTable) error {
	bytes, seen := 0, map[*lua.LTable]bool{}
	var visit func(value lua.LValue, depth int) error
	visit = func(value lua.LValue, depth int) error {
		far, hasFarKeys := farKeysOf(value)
		if hasFarKeys {
			bytes += 4 * far.last()
		}
		if bytes += 4 + stringLen(value); bytes > maxResultBytes {
			return fmt.Errorf("the script's result is larger than %d MiB", maxResultBytes>>20)
		}
		if hasFarKeys {
			far.pad(value.(*lua.LTable))
		}
		table, ok := value.(*lua.LTable)
		// The encoder refuses a table that it meets twice.
		if !ok || seen[table] {
			return nil
		}
		if depth > maxResultDepth {
			return fmt.Errorf("the script's result is nested more than %d deep", maxResultDepth)
		}
		seen[table] = true
		s.lazy.fill(table)
		for key, field := table.Next(lua.LNil); key != lua.LNil; key, field = table.Next(key) {
			bytes += stringLen(key)
			if err := visit(field, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return visit(result, 1)
}
