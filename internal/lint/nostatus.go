package lint

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/kinds"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var (
	//go:embed nostatus.lua
	probe string

	luaPosition = regexp.MustCompile(`^<string>:(\d+): *`)
	luaAddress  = regexp.MustCompile(`: 0x[0-9a-f]+`)
)

// failureWithoutStatus runs a script, which must compile, on a new resource. The line is 0 if the failure has none.
func failureWithoutStatus(r rule) (line int, failure string) {
	gk := schema.GroupKind{Group: "example.com", Kind: "Example"}
	if r.key != nil && len(r.key.Examples) > 0 {
		gk = r.key.Examples[0]
	}
	// The script keeps its line numbers. It compiled alone, so it cannot reach out of the function.
	wrapped := "local function script(...) " + r.Script + "\nend\n" + probe
	status, err := lua.VM{UseOpenLibs: r.UseOpenLibs}.ExecuteHealthLua(kinds.New(gk), wrapped)
	switch {
	case err != nil:
		failure = err.Error()
	case status != nil && status.Status == health.HealthStatusDegraded:
		failure = status.Message
	}
	failure, _, _ = strings.Cut(luaAddress.ReplaceAllString(failure, ""), "\n")
	if position := luaPosition.FindStringSubmatch(failure); position != nil {
		line, _ = strconv.Atoi(position[1])
		failure = "line " + position[1] + ": " + failure[len(position[0]):]
	}
	return line, failure
}
