package commands

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/neighbours"
	"argocd-health/internal/output"
)

// testRun is the state of one `test` command.
type testRun struct {
	*streams
	judge *judge.Judge
	// loneScript is set when no settings are given. A suite then tests the health.lua beside it, if there is one.
	loneScript func(input.File) *loneScript
	// coverage is nil unless it is asked for.
	coverage                    *coverage
	verbose, statusOnly, update bool
	junit                       *output.JUnit
	passed, failed, updated     int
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
judged by the health.lua beside the suite, or else by the built-in checks. Finding no tests is an error.

A test judges the first resource in its input. Any others in that file are its neighbours.`,
		Example: `  # Scripts beside their suites
  argocd-health test resource_customizations/

  # Record what the script gives now, and list the lines that no test reaches
  argocd-health test checks/database --update --coverage

  # The rules as they will be deployed
  argocd-health test tests/ --argocd-cm-path argocd-cm.yaml --junit report.xml`,
		Args: needs("a directory that holds health_test.yaml"),
	}
	target, useOpenLibs := targetFlag(cmd), openLibsFlag(cmd)
	cmd.Flags().BoolVarP(&run.verbose, "verbose", "v", false, "List the tests that pass too")
	cmd.Flags().BoolVar(&run.statusOnly, "status-only", false, "Compare the status, and not the messages")
	cmd.Flags().BoolVar(&run.update, "update", false, "Write the health that a failing test gets into its suite")
	junitPath := cmd.Flags().String("junit", "", "Also write the results to this file, as JUnit XML")
	wantsCoverage := cmd.Flags().Bool("coverage", false, "List the lines of each script that no test reached")

	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		parsed, err := source.load(cmd.Context(), nil, target())
		if err != nil {
			return err
		}
		if run.judge = target().New(parsed); !source.isSet() {
			run.loneScript = func(file input.File) *loneScript { return newLoneScript(cmd, file, target(), *useOpenLibs) }
		}
		if *wantsCoverage {
			run.coverage = newCoverage(parsed, target())
		}
		run.junit = output.NewJUnit()
		var errs []error
		for _, dir := range dirs {
			paths, err := input.FindSuites(dir)
			errs = append(errs, run.junit.AddError(dir, err))
			for _, path := range paths {
				errs = append(errs, run.junit.AddError(path, run.suite(path)))
			}
		}
		run.printSummary()
		if *junitPath != "" {
			errs = append(errs, run.junit.WriteFile(*junitPath))
		}
		if err := errors.Join(errs...); err != nil || run.failed == 0 {
			return err
		}
		return errFailed
	}
	return cmd
}

func (run *testRun) printSummary() {
	if run.passed+run.failed+run.updated == 0 {
		return
	}
	if run.coverage != nil {
		run.coverage.print(run.out)
	}
	fmt.Fprintf(run.out, "\n%d passed, %d failed", run.passed, run.failed)
	if run.update {
		fmt.Fprintf(run.out, ", %d updated", run.updated)
	}
	fmt.Fprintln(run.out)
}

func (run *testRun) suite(path string) error {
	suite, err := input.LoadSuite(path)
	if err != nil {
		return err
	}
	var errs []error
	failedBefore, updates, scripts := run.failed, map[int]answer{}, map[string]*loneScript{}
	for i, test := range suite.Tests {
		objs, err := suite.Resources(test)
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: test %d: %s", path, i+1, output.Cut(err.Error())))
			run.fail(path, test, "not run: its input cannot be read")
			continue
		}
		script := suite.ScriptPath(keys.Name(objs[0].GroupVersionKind().GroupKind()))
		if run.loneScript != nil && script != "" && scripts[script] == nil {
			file, err := input.ReadFile(script)
			if err != nil {
				return errors.Join(append(errs, err)...)
			}
			scripts[script] = run.loneScript(file)
		}
		if got, isUpdate := run.test(suite, test, objs, scripts[script]); isUpdate {
			updates[i] = got
		}
	}
	if len(updates) > 0 {
		errs = append(errs, run.save(suite, updates))
	}
	if run.failed == failedBefore && !run.verbose {
		run.line(output.Green, "ok", "%s (%s)", path, count(len(suite.Tests), "test"))
	}
	return errors.Join(errs...)
}

// save writes answers into the tests at their indexes, and only then reports them. If it cannot, those tests fail.
func (run *testRun) save(suite *input.Suite, updates map[int]answer) error {
	wanted := map[int]*health.HealthStatus{}
	for i, got := range updates {
		wanted[i] = run.replacing(suite.Tests[i].HealthStatus, got)
	}
	data, err := suite.Updated(wanted)
	if err != nil {
		err = fmt.Errorf("%s: it was not written: %w", suite.Path, err)
	} else {
		err = output.WriteFile(suite.Path, data)
	}
	for _, i := range slices.Sorted(maps.Keys(updates)) {
		test, got := suite.Tests[i], updates[i]
		if err != nil {
			run.fail(suite.Path, test, mismatch(test, got)...)
			continue
		}
		run.updated++
		run.junit.Add(suite.Path, test.InputPath, "")
		run.line(output.Yellow, "new", "%s: %s: %s", suite.Path, test.InputPath, output.Cut(describeHealth(got.status)))
	}
	return err
}

// test judges the first of objs by the lone script, or by the check that wins if that is nil. It reports the outcome,
// unless the answer is one to write into the suite.
func (run *testRun) test(suite *input.Suite, test input.Test, objs []*unstructured.Unstructured, lone *loneScript) (got answer, isUpdate bool) {
	obj, around := objs[0], neighbours.In(objs)
	j := run.judge.Among(around)
	if lone != nil {
		j = lone.Among(around)
	}
	answers := answersOf(j, obj)
	if run.coverage != nil {
		run.coverage.record(answers, obj, j.Answers(obj))
	}
	got, isWrong := run.otherThan(test.HealthStatus, answers)
	_, isByChance := run.otherThan(got.status, answers)
	switch {
	case !isWrong:
		run.junit.Add(suite.Path, test.InputPath, "")
		if run.passed++; run.verbose {
			run.line(output.Green, "ok", "%s: %s (%s)", suite.Path, test.InputPath, output.Cut(got.check))
		}
	case run.update && !got.failed && !isByChance:
		isUpdate = true
	default:
		details := mismatch(test, got)
		if isByChance {
			details[0] += ", whose answer on stock is a matter of chance"
		}
		if run.update {
			details = append(details, "not updated: an error or a matter of chance is no result to expect")
		}
		run.fail(suite.Path, test, details...)
		return got, false
	}
	if lone != nil && !got.failed {
		lone.warnOfLibraries(run.streams, obj, around)
	}
	return got, isUpdate
}

func mismatch(test input.Test, got answer) []string {
	wanted := describeHealth(test.HealthStatus)
	// The first half reaches past the first difference.
	gotten := output.CutTo(describeHealth(got.status), 2*len(wanted)+output.MaxRepeated)
	return []string{"check:  " + output.Cut(got.check), "wanted: " + wanted, "got:    " + gotten}
}

// otherThan returns the first answer that is not the wanted one, or else the first answer and false.
func (run *testRun) otherThan(wanted *health.HealthStatus, answers []answer) (answer, bool) {
	i := slices.IndexFunc(answers, func(a answer) bool { return !reflect.DeepEqual(run.replacing(wanted, a), wanted) })
	return answers[max(i, 0)], i >= 0
}

// replacing returns the wanted health, with the part that counts taken from an answer.
func (run *testRun) replacing(wanted *health.HealthStatus, got answer) *health.HealthStatus {
	if !run.statusOnly || got.status == nil {
		return got.status
	}
	replaced := *cmp.Or(wanted, &health.HealthStatus{})
	replaced.Status = got.status.Status
	return &replaced
}

func (run *testRun) fail(path string, test input.Test, details ...string) {
	run.failed++
	run.junit.Add(path, test.InputPath, strings.Join(details, "\n"))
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
	case status.Status == "":
		return "a blank status"
	case status.DeletionMessage != "":
		return fmt.Sprintf("%s %q, deletionMessage %q", status.Status, status.Message, status.DeletionMessage)
	}
	return fmt.Sprintf("%s %q", status.Status, status.Message)
}
