package cli

import (
	"errors"
	"fmt"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"

	"argocd-health/internal/suite"
	"argocd-health/internal/terminal"
	"argocd-health/util/lua/healthcheck"
)

// testRun is the state of one `test` command.
type testRun struct {
	*streams
	ranked suite.Subject
	// useScripts prefers the health.lua beside a suite to ranked.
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
		settings, err := source.load(cmd.Context(), nil)
		if err != nil {
			return err
		}
		run.ranked, run.useScripts = suite.Ranked(healthcheck.For(settings.Overrides)), !source.isSet()
		for _, dir := range dirs {
			paths, err := suite.Find(dir)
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
	loaded, err := suite.Load(path)
	if err != nil {
		return err
	}
	var subject suite.Subject
	if run.useScripts {
		if subject, err = loaded.Script(run.useOpenLibs); err != nil {
			return err
		}
	}
	if subject == nil {
		subject = run.ranked
	}

	var errs []error
	failedBefore := run.failed
	for i, result := range loaded.Run(subject) {
		if result.Err != nil {
			errs = append(errs, fmt.Errorf("%s: test %d: %w", path, i+1, result.Err))
		}
		run.print(path, result)
	}
	if run.failed == failedBefore && !run.verbose {
		run.line(terminal.Green, "ok", "%s (%s)", path, count(len(loaded.Tests), "test"))
	}
	return errors.Join(errs...)
}

func (run *testRun) print(path string, result suite.Result) {
	if result.Passed() {
		if run.passed++; run.verbose {
			run.line(terminal.Green, "ok", "%s: %s (%s)", path, result.InputPath, result.Check)
		}
		return
	}
	run.failed++
	run.line(terminal.Red, "FAIL", "%s: %s", path, result.InputPath)
	if result.Err != nil {
		terminal.Linef(run.out, "      not run: its input cannot be read")
		return
	}
	terminal.Linef(run.out, "      check:  %s", result.Check)
	terminal.Linef(run.out, "      wanted: %s", describeHealth(result.HealthStatus))
	terminal.Linef(run.out, "      got:    %s", describeHealth(result.Got))
}

func (run *testRun) line(color terminal.Color, outcome, format string, args ...any) {
	fmt.Fprint(run.out, run.palette.Paint(color, fmt.Sprintf("%-6s", outcome)))
	terminal.Linef(run.out, format, args...)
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
