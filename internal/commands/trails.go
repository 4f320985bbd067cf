package commands

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/client-go/kubernetes"

	"argocd-health/internal/judge"
	"argocd-health/internal/live"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
)

// maxAlike is how many resources that fail in one way are printed below one owner, which may have hundreds of Pods.
const maxAlike = 3

// tracer judges the Applications of another Argo CD as the same target, and by ours if its settings cannot be read.
func (source *appSource) tracer(ctx context.Context, target judge.Target, ours *judge.Judge) judge.Tracer {
	return judge.Tracer{
		Read: func(instance live.Instance, child judge.Resource) (*judge.Judge, *live.Application) {
			j, reader, name := ours, source.reader, qualifiedName(child)
			if !instance.Is(reader.Instance) {
				if parsed, err := settingsOf(ctx, instance, target); err == nil {
					j = target.New(parsed)
				} else {
					source.note("some Applications of another Argo CD are judged by this one's settings", name, err.Error())
				}
				reader = reader.For(instance)
				reader.FollowChildren = j.JudgesApplications()
			}
			apps, err := reader.Read(ctx, child.Namespace, []string{child.Name})
			if err != nil {
				source.note(causeMayHide, name, err.Error())
				return nil, nil
			}
			return j, apps[0]
		},
		Incomplete: func(j *judge.Judge, app *live.Application) {
			for _, reason := range notRead(app, j) {
				source.note(causeMayHide, app.Namespace+"/"+app.Name, reason)
			}
		},
	}
}

const causeMayHide = "the cause may be in what was not read of child Applications"

func settingsOf(ctx context.Context, instance live.Instance, target judge.Target) (*settings.Settings, error) {
	client, err := kubernetes.NewForConfig(instance.Home)
	if err != nil {
		return nil, err
	}
	cm, err := settings.FromCluster(ctx, client.CoreV1(), instance.Namespace)
	if err != nil {
		return nil, err
	}
	parsed, err := cm.Parse(ctx)
	if err != nil {
		return nil, err
	}
	if target == judge.Stock {
		parsed.ExcuseGeneric()
	}
	return parsed, parsed.Err()
}

// printTrails leaves out a resource that is its own cause, which is listed already.
func printTrails(s *streams, trails []judge.Trail) {
	trails = slices.DeleteFunc(slices.Clone(trails), func(t judge.Trail) bool { return len(t.Below) == 0 })
	if len(trails) > 0 {
		fmt.Fprintln(s.out, "\nDown to the cause:")
		output.WriteTable(s.out, append([][]string{s.verdictHeader()}, trailRows(s, trails, "")...))
	}
}

func trailRows(s *streams, trails []judge.Trail, indent string) (rows [][]string) {
	alike, more := map[string]int{}, 0
	for _, t := range trails {
		if key := likeness(t.Verdict); len(t.Below) == 0 {
			if alike[key]++; alike[key] > maxAlike {
				more++
				continue
			}
		}
		if t.Repeated {
			t.Message = "(also reached another way)"
		}
		lead := nameCells(t.Resource)
		lead[0] = indent + lead[0]
		rows = append(append(rows, s.healthRows(lead, t.Possible()...)...), trailRows(s, t.Below, indent+"  ")...)
	}
	if more > 0 {
		rows = append(rows, []string{fmt.Sprintf("%sand %d more alike", indent, more), "", "", "", ""})
	}
	return rows
}
