package healthvm

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestScriptsCannotTouchTheMachine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "module.lua")
	require.NoError(t, os.WriteFile(file, []byte(`return {status = "Healthy"}`), 0o600))
	t.Setenv("LUA_PATH", file)
	obj := map[string]any{"file": file}
	for script, name := range map[string]string{
		`os.exit(3)`:                                  "os.exit",
		`os["exe" .. "cute"]("true")`:                 "os.execute",
		`os.getenv("LUA_PATH")`:                       "os.getenv",
		`os.remove(obj.file)`:                         "os.remove",
		`io.open(obj.file, "w")`:                      "io.open",
		`io.stdout:write("")`:                         "io.stdout",
		`error("" .. package.path)`:                   "package.path",
		`return dofile(obj.file)`:                     "dofile",
		`package.path = obj.file return require("a")`: "loading a file",
	} {
		_, err := newRuntime().Evaluate(obj, script, true)
		require.ErrorContains(t, err, name+NotAllowed)
	}
	assert.FileExists(t, file)
}

func TestNoHintOffersWhatIsNotAllowed(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]string{"os.clock()": "the os library needs useOpenLibs", "os.getenv('')": "os.getenv" + NotAllowed} {
		_, err := newRuntime().Evaluate(nil, script, false)
		var scriptErr *Error
		require.ErrorAs(t, err, &scriptErr)
		assert.Equal(t, want, scriptErr.Hint)
	}
}
