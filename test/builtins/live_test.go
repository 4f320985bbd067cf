package builtins

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ`)

// lastWritten is the latest time that the object mentions, or the zero time.
func lastWritten(t *testing.T, obj *unstructured.Unstructured) time.Time {
	t.Helper()
	text, err := json.Marshal(obj)
	require.NoError(t, err)
	latest, err := time.Parse(time.RFC3339, slices.Max(append(timestamp.FindAllString(string(text), -1), time.Time{}.Format(time.RFC3339))))
	require.NoError(t, err)
	return latest
}

func judgeAt(t *testing.T, now time.Time, overrides lua.ResourceHealthOverrides, obj *unstructured.Unstructured) (verdict health.HealthStatus) {
	t.Helper()
	at(t, now, func(t *testing.T) {
		t.Helper()
		verdict = judge(t, overrides, obj)
	})
	return verdict
}

func TestLiveCases(t *testing.T) {
	stock := pasteIntoStock(t)
	for _, c := range load(t, liveCases) {
		verdict := judgeAt(t, lastWritten(t, c.Object), stock, c.Object)
		assert.Equal(t, c.Want, verdict.Status, c.File)
		assert.Contains(t, verdict.Message, c.Says, c.File)
	}
}

// traces has one letter for each version: its status, in lower case where it is Healthy before it is really ready. The
// first word is for the object alone, and the second for it among its standIns.
var traces = map[string]string{
	"composite-composition-edit":     "PPPHH PPPHH",
	"composite-install":              "PPPPPPPH PPPPPPPH",
	"function-install":               "PPPPPPH PPPPPPH",
	"managed-change":                 "PPPH PPPH",
	"operatorgroup-duplicate-pruned": "PPH PPH",
	"subscription-channel-repair":    "PPPPPPPH PPPPPPPH",
	"subscription-install":           "PPPPPPPPPPH PPPPPPPPPPH",
	"subscription-manual-approval":   "PPPPPPPPPPPH PPPPPPPPPPPH",
	// A composite is Ready at its new generation before its resources have seen the change.
	"claim-change":            "PhPH PPPH",
	"composite-broken-change": "PPhh PPPP",
	"composite-change":        "PPhhPPH PPPPPPH",
	// Nothing in a Subscription's status shows that the operator is still starting.
	"subscription-late-catalog": "PPPPPPPPPh PPPPPPPPPP",
	// Nor that OLM has yet to see the new channel, and the old CSV is running.
	"subscription-channel-change": "hPPPPPPH hPPPPPPH",
}

// standIns answer for the neighbours of a version. Those were not recorded, only whether their work was done.
type standIns struct {
	isReady bool
	// replacedCSV was running before the trace began.
	replacedCSV string
}

func (s standIns) Get(key kube.ResourceKey) *healthcheck.Neighbour {
	verdict := &health.HealthStatus{Status: health.HealthStatusProgressing}
	if s.isReady || key.Name == s.replacedCSV {
		verdict.Status = health.HealthStatusHealthy
	}
	return &healthcheck.Neighbour{Key: key, Standing: healthcheck.Standing{Health: verdict}}
}

func (standIns) Children(kube.ResourceKey) []healthcheck.Neighbour { return nil }

func TestEveryVersionOfATrace(t *testing.T) {
	stock := pasteIntoStock(t)
	files, err := filepath.Glob("testdata/live/traces/*.jsonl")
	require.NoError(t, err)
	require.Len(t, files, len(traces))
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".jsonl")
		t.Run(name, func(t *testing.T) {
			versions, start := readTrace(t, file)
			replacedCSV, _, _ := unstructured.NestedString(versions[0].obj.Object, "status", "installedCSV")
			var alone, among strings.Builder
			for _, version := range versions {
				now := start.Add(version.after)
				alone.WriteString(version.letter(judgeAt(t, now, stock, version.obj)))
				result := healthcheck.For(stock).Among(standIns{version.isReady, replacedCSV}).JudgeAt(version.obj, now)
				require.NoError(t, result.Err)
				among.WriteString(version.letter(*result.Status))
			}
			assert.Equal(t, traces[name], alone.String()+" "+among.String())
		})
	}
}

type tracedVersion struct {
	obj     *unstructured.Unstructured
	after   time.Duration
	isReady bool
}

func (v tracedVersion) letter(verdict health.HealthStatus) string {
	if verdict.Status == health.HealthStatusHealthy && !v.isReady {
		return "h"
	}
	return string(verdict.Status[:1])
}

// readTrace also returns the earliest start at which no version mentions the future.
func readTrace(t *testing.T, file string) (versions []tracedVersion, start time.Time) {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		obj := object(t, line)
		after, err := time.ParseDuration(obj.GetAnnotations()["trace/seconds"] + "s")
		require.NoError(t, err)
		versions = append(versions, tracedVersion{obj, after, obj.GetAnnotations()["trace/really-ready"] == "true"})
		if earliest := lastWritten(t, obj).Add(-after); earliest.After(start) {
			start = earliest
		}
	}
	return versions, start
}
