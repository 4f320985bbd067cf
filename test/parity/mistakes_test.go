// The race detector needs more memory than the cap.
//go:build unix && !race

package parity

import (
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const (
	// envMistake makes the test binary a child that runs those scripts, one from each line.
	envMistake = "PARITY_MISTAKE"
	// memoryCap only keeps a failure from taking the machine with it. BenchmarkMistakes gives the figures.
	memoryCap = 1 << 30
)

func TestMistakeAsAChild(t *testing.T) {
	scripts, isChild := os.LookupEnv(envMistake)
	if !isChild {
		t.Skip("only inChild runs it")
	}
	if runtime.GOOS == "linux" {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: memoryCap, Max: memoryCap}))
	}
	obj := map[string]any{"status": map[string]any{"conditions": []any{map[string]any{"type": "Ready"}}}}
	for script := range strings.SplitSeq(scripts, "\n") {
		_, err := ourRuntime.Evaluate(obj, script, true)
		fmt.Fprintf(os.Stderr, "%.200q\n", fmt.Sprint(err))
	}
}

type mistake struct{ name, script, want string }

func mistakes(tb testing.TB) []mistake {
	tb.Helper()
	text, err := os.ReadFile("../../util/lua/healthvm/testdata/mistakes.yaml")
	require.NoError(tb, err)
	var byError map[string]map[string]string
	require.NoError(tb, yaml.UnmarshalStrict(text, &byError))
	all := []mistake{
		{"os.exit", "os.exit(0)", "not allowed"},
		{"os.execute", `os.execute("true")`, "not allowed"},
	}
	for _, want := range slices.Sorted(maps.Keys(byError)) {
		for _, name := range slices.Sorted(maps.Keys(byError[want])) {
			all = append(all, mistake{name, byError[want][name], want})
		}
	}
	return all
}

// inChild returns the error of each script.
func inChild(tb testing.TB, scripts ...string) ([]string, *os.ProcessState) {
	tb.Helper()
	child := exec.CommandContext(tb.Context(), os.Args[0], "-test.run=^TestMistakeAsAChild$")
	child.Env = append(os.Environ(), envMistake+"="+strings.Join(scripts, "\n"))
	// What the script prints is dropped, but still goes through a pipe.
	var output strings.Builder
	child.Stdout, child.Stderr = io.Discard, &output
	err := child.Run()
	require.NoError(tb, err, "%.10000s", &output)
	return slices.Collect(strings.Lines(output.String())), child.ProcessState
}

// healthvm's own tests run every mistake. This one adds the cap, so it leaves out those that only use up their steps.
func TestMistakesLeaveTheProcessAlive(t *testing.T) {
	t.Parallel()
	hungry := slices.DeleteFunc(mistakes(t), func(m mistake) bool { return m.want == "steps" })
	var scripts []string
	for _, m := range hungry {
		scripts = append(scripts, m.script)
	}
	errs, _ := inChild(t, scripts...)
	require.Len(t, errs, len(hungry))
	for i, m := range hungry {
		assert.Contains(t, errs[i], m.want, m.name)
	}
}

// BenchmarkMistakes reports what each mistake costs above a child that runs an empty script.
func BenchmarkMistakes(b *testing.B) {
	cost := func(b *testing.B, script string) (time.Duration, float64) {
		b.Helper()
		_, child := inChild(b, script)
		peak := float64(child.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
		if runtime.GOOS == "darwin" {
			peak /= 1 << 10
		}
		return child.UserTime() + child.SystemTime(), peak
	}
	idleCPU, idlePeak := cost(b, "")
	b.Logf("an idle child takes %v of CPU and %.0f MiB", idleCPU, idlePeak)
	for _, m := range mistakes(b) {
		b.Run(m.name, func(b *testing.B) {
			var worstCPU time.Duration
			var worstPeak float64
			for b.Loop() {
				cpu, peak := cost(b, m.script)
				worstCPU, worstPeak = max(worstCPU, cpu), max(worstPeak, peak)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64((worstCPU - idleCPU).Milliseconds()), "cpu-ms")
			b.ReportMetric(worstPeak-idlePeak, "peak-MiB")
		})
	}
}
