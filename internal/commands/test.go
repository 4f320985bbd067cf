package commands

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/util/lua/healthcheck"
)

// testRun is the state of one `test` command.
type testRun struct {
	*streams
	checks *healthcheck.Checks
	// useScripts is set when no settings are given. A suite then tests the health.lua beside it, if there is one.
	useScripts, useOpenLibs, verbose bool
	passed, failed                   int
	errs                             []error
}

func newTestCommand(s *streams, source *settingsSource) *cobra.Command {
	run := &testRun{streams: s}
	cmd := &cobra.Command{
		Use:   "test DIR...",
		Short: "Run health_test.yaml suites against a health.lua or an argocd-cm",
		Long: `Run every health_test.yaml in or below each DIR, or a suite that is named as a file. The format is Argo CD's own:

  tests:
    - inputPath: testdata/ready.yaml
      healthStatus:
        status: Healthy
        message: it is ready

Given settings, each resource is judged by the check that wins there, with that key's useOpenLibs. Without, it is
judged by the health.lua beside the suite, or else by the built-in checks. Finding no tests is an error.`,
		Example: `  # Scripts beside their suites
  argocd-health test resource_customizations/

  # The rules as they will be deployed
  argocd-health test tests/ --argocd-cm-path argocd-cm.yaml`,
		Args: needs("a directory that holds health_test.yaml"),
	}
	cmd.Flags().BoolVar(&run.useOpenLibs, "use-open-libs", true, "Give a health.lua all of Lua's libraries, as a built-in script has")
	cmd.Flags().BoolVarP(&run.verbose, "verbose", "v", false, "List the tests that pass too")

	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		parsed, err := source.load(cmd.Context(), nil)
		if err != nil {
			return err
		}
		run.checks, run.useScripts = healthcheck.For(parsed.Overrides), !source.isSet()
		for _, dir := range dirs {
			paths, err := input.FindSuites(dir)
			run.errs = append(run.errs, err)
			for _, path := range paths {
				run.errs = append(run.errs, run.suite(path))
			}
		}
		if run.passed+run.failed > 0 {
			fmt.Fprintf(s.out, "\n%d passed, %d failed\n", run.passed, run.failed)
		}
		if err := errors.Join(run.errs...); err != nil || run.failed == 0 {
			return err
		}
		return errFailed
	}
	return cmd
}

func (run *testRun) suite(path string) error {
	suite, err := input.LoadSuite(path)
	if err != nil {
		return err
	}
	judge, err := run.judgeFor(suite)
	if err != nil {
		return err
	}
	var errs []error
	failedBefore := run.failed
	for i, test := range suite.Tests {
		obj, err := suite.Resource(test)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: test %d: %w", path, i+1, err))
			run.fail(path, test, "not run: its input cannot be read")
			continue
		}
		if got := judge(obj); !reflect.DeepEqual(got.status, test.HealthStatus) {
			run.fail(path, test, "check:  "+got.check, "wanted: "+describeHealth(test.HealthStatus), "got:    "+describeHealth(got.status))
		} else if run.passed++; run.verbose {
			run.line(output.Green, "ok", "%s: %s (%s)", path, test.InputPath, got.check)
		}
	}
	if run.failed == failedBefore && !run.verbose {
		run.line(output.Green, "ok", "%s (%s)", path, count(len(suite.Tests), "test"))
	}
	return errors.Join(errs...)
}

// judgeFor chooses what a suite tests: the health.lua beside it, or else the check that wins.
func (run *testRun) judgeFor(suite *input.Suite) (func(*unstructured.Unstructured) answer, error) {
	script, err := input.File{}, fs.ErrNotExist
	if run.useScripts {
		script, err = suite.Script()
	}
	if errors.Is(err, fs.ErrNotExist) {
		return func(obj *unstructured.Unstructured) answer { return answerOfWinner(run.checks, obj) }, nil
	}
	return func(obj *unstructured.Unstructured) answer {
		if exact, ok := suite.ExactScript(keys.Name(obj.GroupVersionKind().GroupKind())); ok {
			return answerOfScript(exact, run.useOpenLibs, obj)
		}
		return answerOfScript(script, run.useOpenLibs, obj)
	}, err
}

func (run *testRun) fail(path string, test input.Test, details ...string) {
	run.failed++
	run.line(output.Red, "FAIL", "%s: %s", path, test.InputPath)
	for _, detail := range details {
		output.Linef(run.out, "      %s", detail)
	}
}

func (run *testRun) line(color output.Color, outcome, format string, args ...any) {
	fmt.Fprint(run.out, run.palette.Paint(color, fmt.Sprintf("%-6s", outcome)))
	output.Linef(run.out, format, args...)
}

// describeHealth quotes messages, so that a difference in blanks shows.
func describeHealth(status *health.HealthStatus) string {
	switch {
	case status == nil:
		return "no health"
	case status.DeletionMessage != "":
		return fmt.Sprintf("%s %q, deletionMessage %q", status.Status, status.Message, status.DeletionMessage)
	}
	return fmt.Sprintf("%s %q", status.Status, status.Message)
}
