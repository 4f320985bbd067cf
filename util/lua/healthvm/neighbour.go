package healthvm

import (
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// HealthOf is the function by which a script asks for the health of another resource.
const HealthOf = "healthOf"

const (
	// lookupSteps is charged for each call, which bounds how many resources one run can have watched.
	lookupSteps = 1000
	// maxReferenceField is in bytes, and above what Kubernetes allows in a name.
	maxReferenceField = 1024
)

// Reference names a resource. Namespace is empty if the script gave none.
type Reference struct {
	Group, Kind, Namespace, Name string
}

// Verdict is the health of another resource. Since is zero unless it is failing.
type Verdict struct {
	Status *health.HealthStatus
	Since  time.Time
}

// NamesHealthOf reports whether script may call healthOf(). No other script gets that global.
func NamesHealthOf(script string) bool {
	return strings.Contains(script, HealthOf)
}

func (s *state) defineHealthOf(chain Chain) {
	s.l.SetGlobal(HealthOf, s.l.NewFunction(func(l *lua.LState) int {
		ref := readReference(l)
		s.meter.work(l, lookupSteps)
		var verdict *Verdict
		if chain.Neighbour != nil {
			var err error
			// Waiting for the cluster cache is no script's doing, so the clock stops.
			spent := time.Since(s.meter.started)
			s.meter.started = time.Time{}
			if verdict, err = chain.Neighbour(&Caller{meter: &s.meter}, ref); err != nil {
				s.meter.exceed(err)
			}
			s.meter.started = time.Now().Add(-spent)
		}
		s.meter.allocate(l, tableBytes)
		if verdict == nil {
			l.Push(lua.LNil)
			return 1
		}
		table := statusTable(l, verdict.Status)
		if !verdict.Since.IsZero() {
			table.RawSetString(sinceField, lua.LString(verdict.Since.UTC().Format(time.RFC3339)))
		}
		l.Push(table)
		return 1
	}))
}

// readReference takes the fields of a Kubernetes object reference, so a script can pass one from obj as it is.
func readReference(l *lua.LState) Reference {
	table, ok := l.Get(1).(*lua.LTable)
	if !ok {
		l.RaiseError("%s() takes a table with a kind and a name, not a %s", HealthOf, l.Get(1).Type())
	}
	field := func(name string) string {
		value := l.GetField(table, name)
		text, ok := value.(lua.LString)
		if !ok && value != lua.LNil || len(text) > maxReferenceField {
			l.RaiseError("%s(): %s must be a string of at most %d bytes", HealthOf, name, maxReferenceField)
		}
		// It may be part of a long string, and is kept after the run.
		return strings.Clone(string(text))
	}
	ref := Reference{Group: field("group"), Kind: field("kind"), Namespace: field("namespace"), Name: field("name")}
	if ref.Kind == "" || ref.Name == "" {
		l.RaiseError("%s() needs a kind and a name", HealthOf)
	}
	if ref.Group == "" {
		ref.Group = field("apiGroup")
	}
	if ref.Group == "" {
		ref.Group = schema.FromAPIVersionAndKind(field("apiVersion"), ref.Kind).Group
	}
	return ref
}
