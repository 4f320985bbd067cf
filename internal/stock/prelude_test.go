package stock

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	glua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

type target func(script string, useOpenLibs bool) (*health.HealthStatus, error)

var targets = map[string]target{
	"stock": func(script string, useOpenLibs bool) (*health.HealthStatus, error) {
		result := run(healthmatch.Check{Script: script, UseOpenLibs: useOpenLibs}, "", &unstructured.Unstructured{})
		return result.Status, result.Err
	},
	"patched": func(script string, useOpenLibs bool) (*health.HealthStatus, error) {
		return healthvm.New(lua.SafeOsLoader).Evaluate(nil, script, useOpenLibs)
	},
}

// walker lists every value that a script can reach, by its path, and leaves out the refusals. To tell, it calls
// each function that the list lacks.
const walker = `local paths, seen = {}, {[_G] = true}
local function visit(path, value)
	if value == nil or seen[value] and not listed[path] then return end
	if not listed[path] and type(value) ~= "table" then
		local _, err = pcall(function() if type(value) == "function" then value() else local _ = value.x end end)
		if err == "<string>:5: " .. path .. notAllowed then return end
	end
	if listed[path] or type(value) ~= "table" then paths[#paths + 1] = path end
	if type(value) == "function" then visit(path .. ".<env>", getfenv(value)) end
	if type(value) ~= "table" or seen[value] then return end
	seen[value] = true
	visit(path .. ".<metatable>", getmetatable(value))
	if value == package.loaded then return end
	for key, inner in pairs(value) do visit(path .. "." .. key, inner) end
end
for name, value in pairs(_G) do visit(name, value) end
for name, value in pairs(package.loaded) do visit("loaded " .. name, value) end
for _, value in ipairs({"", 1, true, print, coroutine and coroutine.create(function() end)}) do visit("<metatable>", getmetatable(value)) end
visit("<thread>", getfenv(0))
for name in pairs(require("os")) do paths[#paths + 1] = "require." .. name end
return {status = "Healthy", message = table.concat(paths, " ")}`

func TestAScriptReachesOnlyWhatIsListed(t *testing.T) {
	t.Parallel()
	for _, useOpenLibs := range []bool{false, true} {
		want := []string{"package.preload.os", "require.date", "require.time"}
		for library, members := range healthvm.Allowed {
			if useOpenLibs || slices.Contains([]string{glua.BaseLibName, glua.LoadLibName, glua.TabLibName}, library) {
				for _, member := range members {
					want = append(want, strings.TrimPrefix(library+"."+member, "."))
				}
			}
		}
		script := fmt.Sprintf(`local notAllowed, listed = %q, {["%s"] = true} %s`, healthvm.NotAllowed, strings.Join(want, `"] = true, ["`), walker)
		for name, target := range targets {
			status, err := target(script, useOpenLibs)
			require.NoError(t, err, name)
			assert.ElementsMatch(t, want, strings.Fields(status.Message), "%s, useOpenLibs %t", name, useOpenLibs)
		}
	}
}

func TestNoRouteLeadsToAFileOrTheEnvironment(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "module.lua")
	require.NoError(t, os.WriteFile(file, []byte(`error("the file was read")`), 0o600))
	t.Setenv("LUA_PATH", file)
	check := func(useOpenLibs bool, nameByScript map[string]string) {
		for script, name := range nameByScript {
			for targetName, target := range targets {
				_, err := target(fmt.Sprintf("local file = %q\n%s", file, script), useOpenLibs)
				require.ErrorContains(t, err, name+healthvm.NotAllowed, "%s: %s", targetName, script)
				assert.Regexp(t, `^<string>:2: `, err.Error(), "%s: %s", targetName, script)
			}
		}
	}
	withBase := map[string]string{
		`dofile(file)`:                                       "dofile",
		`getfenv(print).loadfile(file)`:                      "loadfile",
		`require("_G").dofile(file)`:                         "dofile",
		`require("module")`:                                  "loading a file",
		`package = {preload = {}, path = file} require("a")`: "loading a file",
		`package.loaders[2]("module")`:                       "package.loaders",
		`error("" .. package.path)`:                          "package.path",
		`module("a", package.seeall) dofile(file)`:           "dofile",
	}
	check(false, withBase)
	check(true, withBase)
	check(true, map[string]string{
		`os["exe" .. "cute"]("rm " .. file)`:                                "os.execute",
		`os.remove(file)`:                                                   "os.remove",
		`os.setenv("LUA_PATH", "")`:                                         "os.setenv",
		`loadstring("return os")().getenv("LUA_PATH")`:                      "os.getenv",
		`coroutine.wrap(function() return getfenv(0) end)().io.lines(file)`: "io.lines",
		`io.open(file, "w")`:                                                "io.open",
		`io.stdin:read(0)`:                                                  "io.stdin",
		`debug.getupvalue(require, 1)`:                                      "debug.getupvalue",
	})
	assert.FileExists(t, file)
	assert.Equal(t, file, os.Getenv("LUA_PATH"))
}

func TestThePreludeLeavesStocksAnswers(t *testing.T) {
	t.Parallel()
	scripts := []string{"if then", "\n\nerror('x')", "return {}", "\nstring.rep('x')", "return {status = 'Healthy', message = ('ab'):rep(2)}", "while true do end"}
	// With two values, the loop's first key is whatever its register last held.
	for locals := range 40 {
		scripts = append(scripts, strings.Repeat("local _ = 1 ", locals)+"for _ in function(_, key) error(type(key)) end, 1 do end")
	}
	for _, script := range scripts {
		want, wantErr := lua.VM{UseOpenLibs: true}.ExecuteHealthLua(&unstructured.Unstructured{}, script)
		got, err := targets["stock"](script, true)
		assert.Equal(t, want, got, script)
		assert.Equal(t, fmt.Sprint(wantErr), fmt.Sprint(err), script)
	}
}

func TestAHugeRepIsAnError(t *testing.T) {
	t.Parallel()
	_, err := targets["stock"]("\nlocal s = ('x'):rep(3e8)", true)
	require.ErrorContains(t, err, "<string>:2: string.rep of more than 256 MiB")
}
