package stock

import (
	"errors"
	"fmt"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	glua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

const (
	// closer does what healthvm does to the libraries, in Lua, since stock's runtime gives out no state. It keeps no
	// reference to what it replaces. In gopher-lua, level 3 of error is the caller.
	closer = `do
		local allowed, notAllowed, error = {%s}, %q, error
		local function refusal(name, kind)
			local function refuse() error(name .. notAllowed, 3) end
			if kind == "function" then return refuse end
			local proxy = newproxy(true)
			getmetatable(proxy).__index, getmetatable(proxy).__concat = refuse, refuse
			return proxy
		end
		for i = #package.loaders, 2, -1 do package.loaders[i] = nil end
		package.loaders[2] = function() return "loading a file" .. notAllowed end
		for name, value in pairs(_G) do
			if allowed[""][name] then
			elseif type(value) ~= "table" then _G[name] = refusal(name, type(value))
			else
				for member, inner in pairs(value) do
					if not (allowed[name] and allowed[name][member]) then value[member] = refusal(name .. "." .. member, type(inner)) end
				end
			end
		end
	end`

	// repLimit is for the one call that takes all memory at once. Its errors move to the script's line.
	repLimit = `if string then
		local rep, match, pcall, type, error = string.rep, string.match, pcall, type, error
		local function call(s, n) return (rep(s, n)) end
		function string.rep(s, n)
			if type(n) == "number" and n * (type(s) == "string" and #s or 32) > 2 ^ 28 then
				error("string.rep of more than 256 MiB could end the controller on stock", 3)
			end
			local ok, result = pcall(call, s, n)
			if not ok then error(match(result, "^<string>:1: (.*)") or result, 3) end
			return result
		end
	end`
)

var (
	// prelude has no line break, so that errors keep their lines.
	prelude = strings.Join(strings.Fields(fmt.Sprintf(closer, allowedInLua(), healthvm.NotAllowed)+" "+repLimit), " ") + " "
	// wipe clears the registers used before the script. gopher-lua miscompiles some forms, which then read them.
	wipe = "do local _" + strings.Repeat(", _", 63) + " end "
)

func allowedInLua() string {
	var sets strings.Builder
	for library, members := range healthvm.Allowed {
		fmt.Fprintf(&sets, "[%q] = {%s = true}, ", library, strings.Join(members, " = true, "))
	}
	return sets.String()
}

// runScript runs prefix and then the script of check on stock's runtime, with only what healthvm allows.
func runScript(check healthmatch.Check, prefix string, obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	status, err := lua.VM{UseOpenLibs: check.UseOpenLibs}.ExecuteHealthLua(obj, prelude+prefix+wipe+check.Script)
	if failure, ok := errors.AsType[*glua.ApiError](err); ok && failure.Type == glua.ApiErrorSyntax {
		// The prelude has moved the columns of the first line. This only compiles.
		l := glua.NewState(glua.Options{SkipOpenLibs: true})
		defer l.Close()
		if _, own := l.LoadString(check.Script); own != nil {
			return nil, own
		}
	}
	return status, err
}
