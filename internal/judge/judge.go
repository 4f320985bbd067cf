// Package judge gives the health of resources and Applications, as the patched controller or the stock one would. Stock
// may pick one of several checks by chance, so an answer is a list of all that could be.
package judge

import (
	"cmp"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"argocd-health/internal/live"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Target is a build of Argo CD.
type Target string

// The targets.
const (
	Patched Target = "patched"
	Stock   Target = "stock"
)

// SourceFile is the source of a script that is tried by itself. The key is the name of its file.
const SourceFile healthmatch.Source = "script"

// Judge is one build of Argo CD with its settings. It is not safe for concurrent use.
type Judge struct {
	// One of the two is set.
	patched *healthcheck.Checks
	stock   *stock.Checks
	// data is that of argocd-cm.
	data map[string]string
	// neighbours is nil if each resource is judged alone.
	neighbours healthcheck.Neighbours
	// applications has each that was judged.
	applications map[*live.Application]Application
	// file names the only override, in a Judge for one script. forKind gives checks that have it for one kind alone.
	file    string
	forKind func(schema.GroupKind) *healthcheck.Checks
}

// New returns the Judge of a build with these settings.
func (t Target) New(parsed *settings.Settings) *Judge {
	j := &Judge{data: parsed.Data, applications: map[*live.Application]Application{}}
	if t == Stock {
		j.stock = stock.For(parsed.Overrides)
	} else {
		j.patched = parsed.Checks()
	}
	return j
}

// ForScript returns a Judge that gives every resource to one script, as if argocd-cm had it for that resource's
// kind. Neighbours of other kinds keep their built-in checks.
func (t Target) ForScript(file, script string, useOpenLibs bool) *Judge {
	// An empty script would count as none.
	override := appv1.ResourceOverride{HealthLua: cmp.Or(script, "return"), UseOpenLibs: useOpenLibs}
	j, made := t.New(settings.Of(settings.Overrides{"*": override})), map[schema.GroupKind]*healthcheck.Checks{}
	j.file, j.forKind = file, func(gk schema.GroupKind) *healthcheck.Checks {
		if made[gk] == nil {
			made[gk] = settings.Of(settings.Overrides{keys.Name(gk): override}).Checks()
		}
		return made[gk]
	}
	return j
}

// Results returns every result that obj may get. The patched build has exactly one, and at the zero time gives no grace.
func (j *Judge) Results(obj *unstructured.Unstructured, now time.Time) []healthcheck.Result {
	if j.stock == nil {
		return []healthcheck.Result{j.named(j.checksFor(obj).JudgeAt(obj, now))}
	}
	results := j.stock.Judge(obj)
	for i := range results {
		results[i] = j.named(results[i])
	}
	return results
}

// Once returns the result of judging obj a single time.
func (j *Judge) Once(obj *unstructured.Unstructured) healthcheck.Result {
	if j.stock != nil {
		return j.named(j.stock.JudgeOnce(obj))
	}
	return j.named(j.checksFor(obj).Judge(obj))
}

// named calls a script by the name of its file, if it has one.
func (j *Judge) named(result healthcheck.Result) healthcheck.Result {
	j.rename(&result.Check)
	j.rename(&result.Declined)
	if failure, ok := errors.AsType[*healthcheck.Error](result.Err); ok {
		j.rename(&failure.Check)
	}
	return result
}

func (j *Judge) rename(check *healthmatch.Check) {
	if j.file != "" && keys.IsOverride(*check) {
		check.Source, check.Key = SourceFile, j.file
	}
}

// Explain returns the checks that match obj. On stock, a loser whose reason is stock.ByChance may win too.
func (j *Judge) Explain(obj *unstructured.Unstructured) healthmatch.Explanation {
	if j.stock != nil {
		return j.stock.Explain(obj.GroupVersionKind().GroupKind())
	}
	return j.patched.Explain(obj)
}

// hasCheck leaves out the script for composites, which only an object can call for.
func (j *Judge) hasCheck(gk schema.GroupKind) bool {
	return j.Explain(keys.NewResource(gk)).Winner.Source != ""
}

// Cause returns the error of a failed check without the check's name.
func Cause(err error) error {
	if failure, ok := errors.AsType[*healthcheck.Error](err); ok {
		return failure.Err
	}
	return err
}
