package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"text/template"
)

//go:embed pull_request.md.tmpl
var descriptionText string

var description = template.Must(template.New("description").Parse(descriptionText))

// checkedItems finds the boxes of upstream's checklist that describe has checked. The rest are the sender's to tick.
var checkedItems = regexp.MustCompile(`\[ \]( The title of the PR conforms| I have added a brief description)`)

// contributionRules are what upstream asks of a pull request, as the pinned release states them.
type contributionRules struct {
	title     *regexp.Regexp
	checklist string
}

func (w workspace) contributionRules() (contributionRules, error) {
	const titleCheck = ".github/pr-title-checker-config.json"
	checklist, text := w.git.run("show", "HEAD:.github/pull_request_template.md"), w.git.raw("show", "HEAD:"+titleCheck)
	if err := *w.git.err; err != nil {
		return contributionRules{}, err
	}
	var config struct {
		Checks struct{ Regexp *regexp.Regexp }
	}
	if err := json.Unmarshal([]byte(text), &config); err != nil {
		return contributionRules{}, fmt.Errorf("%s: %w", titleCheck, err)
	}
	if config.Checks.Regexp == nil {
		return contributionRules{}, fmt.Errorf("%s has no CHECKS.regexp", titleCheck)
	}
	return contributionRules{title: config.Checks.Regexp, checklist: checklist}, nil
}

type pullRequest struct {
	Title, Body   string
	Number, Total int
	Purpose       string
	// Needs are the titles of the pull requests that this one builds on.
	Needs       []string
	Tests, Docs []string
	Checklist   string
}

func (w workspace) pullRequest(topic string, o outline, i int) pullRequest {
	changed := func(pathspecs ...string) []string {
		return strings.Fields(w.git.run(append([]string{"diff", "--name-only", "--diff-filter=d", topic + "~", topic, "--"}, pathspecs...)...))
	}
	pr := pullRequest{
		Title: o[i].subject, Body: o[i].body, Purpose: o[i].purpose, Number: i + 1, Total: len(o),
		Tests: changed("*_test.go", "*_test.yaml"), Docs: changed("docs"),
	}
	for _, needed := range o[i].needs {
		pr.Needs = append(pr.Needs, o[needed].subject)
	}
	return pr
}

func (r contributionRules) describe(pr pullRequest) (string, error) {
	if !r.title.MatchString(pr.Title) {
		return "", fmt.Errorf("upstream's title check refuses %q: it must match %s", pr.Title, r.title)
	}
	if pr.Body == "" {
		return "", fmt.Errorf("the message of %q needs a body that says why: it becomes the description", pr.Title)
	}
	pr.Checklist = checkedItems.ReplaceAllString(r.checklist, "[x]$1")
	var text strings.Builder
	err := description.Execute(&text, pr)
	return text.String(), err
}
