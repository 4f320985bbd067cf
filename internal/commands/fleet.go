package commands

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/util/sets"

	"argocd-health/internal/judge"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
	"github.com/argoproj/argo-cd/v3/pkg/apis/application"
)

// fleetReport is what `app -o json` prints with no name.
type fleetReport struct {
	Applications []fleetMember `json:"applications"`
	// Causes has first those that reach the most Applications.
	Causes []*sharedCause `json:"causes"`
}

type fleetMember struct {
	Namespace string                  `json:"namespace"`
	Name      string                  `json:"name"`
	Health    health.HealthStatusCode `json:"health"`
	Reported  health.HealthStatusCode `json:"reported"`
	NotRead   []string                `json:"notRead"`
}

// sharedCause is resources of one kind that fail in one way. The message is that of the first.
type sharedCause struct {
	Status    health.HealthStatusCode `json:"status"`
	Message   string                  `json:"message"`
	Check     string                  `json:"check"`
	Resources []judge.Resource        `json:"resources"`
	// Applications are the NAMESPACE/NAME of those that it reaches, which includes parents.
	Applications []string `json:"applications"`
}

func newFleetReport(j *judge.Judge, tracer judge.Tracer, apps []*live.Application) fleetReport {
	defer output.ShowStatusf("")
	report, shared, listed := fleetReport{Causes: []*sharedCause{}}, map[string]*sharedCause{}, sets.New[[2]string]()
	for i, app := range apps {
		output.ShowStatusf("Judged %d of %s", i, count(len(apps), "Application"))
		member := fleetMember{app.Namespace, app.Name, j.Application(app).Health[0], app.Status.Health.Status, notRead(app, j)}
		if report.Applications = append(report.Applications, member); member.Health == health.HealthStatusHealthy {
			continue
		}
		for _, v := range member.causes(tracer.Trace(j, app)) {
			key := likeness(v)
			if shared[key] == nil {
				shared[key] = &sharedCause{Status: v.Status, Message: v.Message, Check: v.Check}
				report.Causes = append(report.Causes, shared[key])
			}
			cause := shared[key]
			if entry := [2]string{key, qualifiedName(v.Resource)}; !listed.Has(entry) {
				listed.Insert(entry)
				cause.Resources = append(cause.Resources, v.Resource)
			}
			cause.Applications = slices.Compact(append(cause.Applications, app.Namespace+"/"+app.Name))
		}
	}
	slices.SortStableFunc(report.Causes, func(a, b *sharedCause) int { return cmp.Compare(len(b.Applications), len(a.Applications)) })
	return report
}

// causes has the Application itself for what no resource explains.
func (m fleetMember) causes(trails []judge.Trail) (causes []judge.Verdict) {
	for _, culprit := range judge.Culprits(trails) {
		causes = append(causes, culprit.Verdict)
	}
	itself := judge.Verdict{Group: application.Group, Kind: application.ApplicationKind, Namespace: m.Namespace, Name: m.Name}
	for _, reason := range m.NotRead {
		itself.Health = judge.Health{Status: health.HealthStatusUnknown, Message: "not read: " + reason}
		causes = append(causes, itself)
	}
	if len(causes) == 0 {
		itself.Health = judge.Health{Status: m.Health, Message: "none of its resources exists"}
		causes = append(causes, itself)
	}
	return causes
}

var (
	messageWord = regexp.MustCompile(`[\pL\pN]+([-.][\pL\pN]+)*`)
	// generatedWord has a digit and more, as a uid, an address or a duration has. A plain number may be an error's code.
	generatedWord = regexp.MustCompile(`\d\D|\D\d`)
)

// likeness is equal for verdicts that differ only in what names their resources.
func likeness(v judge.Verdict) string {
	words := slices.DeleteFunc(messageWord.FindAllString(v.Message, -1), func(word string) bool {
		return word == v.Name || word == v.Namespace || generatedWord.MatchString(word)
	})
	return fmt.Sprint([]string{kindName(v.Resource), string(v.Status), v.Check}, words)
}

func printFleet(s *streams, report fleetReport) {
	counts, differing := map[health.HealthStatusCode]int{}, []string{}
	for _, app := range report.Applications {
		if counts[app.Health]++; app.Health != app.Reported && len(app.NotRead) == 0 {
			differing = append(differing, app.Namespace+"/"+app.Name)
		}
	}
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[status], s.paintStatuses(status)))
	}
	fmt.Fprintf(s.out, "%s: %s\n", count(len(report.Applications), "Application"), strings.Join(parts, ", "))
	if len(differing) > 0 {
		output.Linef(s.out, "The controller reports another status for %s.", output.List(differing))
	}
	for _, cause := range report.Causes {
		var names []string
		for _, r := range cause.Resources {
			names = append(names, qualifiedName(r))
		}
		fmt.Fprintf(s.out, "\n%s ", s.paintStatuses(cause.Status))
		output.Linef(s.out, "%s %s", kindName(cause.Resources[0]), output.List(names))
		if cause.Message != "" {
			output.Linef(s.out, "  %s", cause.Message)
		}
		output.Linef(s.out, "  In %s: %s", count(len(cause.Applications), "Application"), output.List(cause.Applications))
	}
}
