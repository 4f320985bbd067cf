package healthcheck

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestErrorNamesTheCheckAndNoAccident(t *testing.T) {
	for script, want := range map[string]string{
		`error("boom")`:                 `<string>:1: boom`,
		`if then`:                       `<string> line:1(column:7) near 'then':   syntax error`,
		`error({})`:                     `table (line 1)`,
		`error("in " .. tostring(obj))`: `<string>:1: in table`,
		`error(print)`:                  `function (line 1)`,
		`error("code: 0x1f")`:           `<string>:1: code: 0x1f`,
		`error("half \195")`:            "<string>:1: half \uFFFD",
		"\nstring.len('')":              `<string>:2: attempt to index a non-table object(nil) with key 'len' (the string library needs useOpenLibs)`,
	} {
		status, err := verdict(For(overrides{"*/*": {HealthLua: script}}), object("a", "B"))
		assert.Nil(t, status)
		require.EqualError(t, err, `wildcard override "*/*": `+want)
		var cause *lua.ApiError
		assert.ErrorAs(t, err, &cause)
	}
}
