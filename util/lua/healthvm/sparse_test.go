package healthvm

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func TestAScriptCannotTellFarKeysFromPadding(t *testing.T) {
	t.Parallel()
	// @ stands for a key.
	statements := []string{
		`t[@] = "a"`, `t[@] = "b"`, `t[@], t[@] = false, 1`, `t[@] = nil`, `t.name = 1`, `t[#t + 1] = "end"`, `t[#t] = nil`,
		`t = {"first", [@] = "c", name = 2, [@] = "d"}`, `for i = 4400, 4300, -1 do t[i] = i end`,
		`note(t[@], t[@], t.name, #t)`, `note(next(t))`, `for k, v in pairs(t) do note(k, v) t[k] = nil end`,
		`for i in ipairs(t) do note(i) end`, `table.insert(t, "e")`, `table.insert(t, 2, "f")`, `note(table.remove(t))`,
		`note(table.maxn(t), table.getn(t))`, `note(unpack(t, 4999, 5001))`, `note(rawget(t, @))`, `rawset(t, @, "g")`,
		`note(getmetatable(t))`, `setmetatable(t, nil)`, `note(pcall(table.concat, t, "", 5000, 5001))`,
		`note((" "):rep(5000):gsub("()$", t):sub(-3))`,
	}
	keys := []string{"1", "2", "3", "0", "-1", "2.5", "4097", "4098", "5000", "5001", "9000", "20000", "1e9", `"5000"`}
	random, r := rand.New(rand.NewPCG(1, 2)), newRuntime()
	for range 200 {
		body := `local t, m = {}, "" local function note(...) for i = 1, select("#", ...) do m = m .. tostring((select(i, ...))) .. " " end end `
		chosen := make([]string, 8)
		for i := range chosen {
			// The first statements are the likelier, so that tables stay sparse for a while.
			chosen[i] = statements[random.IntN(1+random.IntN(len(statements)))] + "; "
		}
		body += strings.Join(chosen, "")
		for strings.Contains(body, "@") {
			body = strings.Replace(body, "@", keys[random.IntN(len(keys))], 1)
		}
		body += `for k, v in pairs(t) do note(k, v) end return m`

		l := lua.NewState()
		require.NoError(t, l.DoString(fmt.Sprintf("return (function() %s end)()", body)), body)
		require.Equal(t, l.ToString(-1), message(t, r, nil, body), body)
		l.Close()
	}
}
