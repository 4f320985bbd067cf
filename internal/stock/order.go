package stock

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// Stock walks the maps of an object in any order, so one script can give several statuses. Only trying shows which.
const (
	// tries misses a status that comes up once in eight runs with a chance of 1 in 300,000.
	tries = 96
	// maxSampled bounds the resources that are tried so often, to some seconds in all. The rest are run once.
	maxSampled = 300

	silence  = "print = function() end "
	walksMap = "it walks a map"
	// detector makes a script fail with walksMap as soon as it does. Most walk only lists.
	detector = silence + `do local all, step, type, error = pairs, next, type, error ` +
		`local function look(t) local key = step(t) if type(key) == "string" and step(t, key) then error("` + walksMap + `") end end ` +
		`function pairs(t) look(t) return all(t) end function next(t, key) look(t) return step(t, key) end end `
)

var mayWalk = regexp.MustCompile(`\b(pairs|next)\b`)

// sample returns one result for each status that a check gives for obj.
func (c *Checks) sample(check healthmatch.Check, obj *unstructured.Unstructured) []healthcheck.Result {
	first := run(check, "", obj)
	if c.sampled >= maxSampled || !mayWalk.MatchString(check.Script) {
		return []healthcheck.Result{first}
	}
	if err := run(check, detector, obj).Err; err == nil || !strings.Contains(err.Error(), walksMap) {
		return []healthcheck.Result{first}
	}
	c.sampled++
	byStatus := map[string]healthcheck.Result{statusOf(first): first}
	// A script that fails may have taken its whole second.
	for i, last := 0, first; i < tries && last.Err == nil; i++ {
		last = run(check, silence, obj)
		byStatus[statusOf(last)] = last
	}
	var results []healthcheck.Result
	for _, status := range slices.Sorted(maps.Keys(byStatus)) {
		results = append(results, byStatus[status])
	}
	return results
}

func statusOf(result healthcheck.Result) string {
	switch {
	case result.Err != nil:
		return "an error"
	case result.Status == nil:
		return "none"
	}
	return string(result.Status.Status)
}
