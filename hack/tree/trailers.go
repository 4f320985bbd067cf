package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// trailer matches a line of a topic's message that says what it is for, or what it needs. As in git, an indented line
// continues it.
var trailer = regexp.MustCompile(`(?im)^(Upstream|Depends-on):(.*(?:\n[ \t]+\S.*)*)\n?`)

var purposes = []string{"pull-request", "proposal", "carry"}

func trailerValue(line string) string {
	_, value, _ := strings.Cut(line, ":")
	return strings.Join(strings.Fields(value), " ")
}

// entry is a topic as its message describes it.
type entry struct {
	subject string
	// body has no trailers of ours, since they mean nothing upstream.
	body string
	// purpose is one of purposes, or "" if the message does not say.
	purpose string
	// needs are the indexes of the direct dependencies, in order.
	needs []int
}

// outline is the topics in order.
type outline []entry

// outline returns the commits of the topics up to head, and what their messages say.
func (w workspace) outline(head string) ([]string, outline, error) {
	commits := w.topics(head)
	messages := make([]string, len(commits))
	for i, commit := range commits {
		messages[i] = w.git.run("show", "--no-patch", "--format=%s%n%b", commit)
	}
	o, err := parseOutline(messages)
	return commits, o, cmp.Or(*w.git.err, err)
}

func parseOutline(messages []string) (outline, error) {
	var o outline
	for _, message := range messages {
		e, err := o.parseNext(message)
		if err != nil {
			return nil, fmt.Errorf("topic %d, %q: %w", len(o)+1, e.subject, err)
		}
		o = append(o, e)
	}
	return o, nil
}

func (o outline) parseNext(message string) (entry, error) {
	subject, body, _ := strings.Cut(message, "\n")
	e := entry{subject: subject, body: strings.TrimSpace(trailer.ReplaceAllString(body, ""))}
	for _, match := range trailer.FindAllStringSubmatch(body, -1) {
		value := trailerValue(match[0])
		if strings.EqualFold(match[1], "Upstream") {
			if e.purpose != "" || !slices.Contains(purposes, value) {
				return e, fmt.Errorf("it has \"Upstream: %s\", but needs exactly one of %s", value, strings.Join(purposes, ", "))
			}
			e.purpose = value
			continue
		}
		needed := slices.IndexFunc(o, func(earlier entry) bool { return earlier.subject == value })
		if needed < 0 {
			return e, fmt.Errorf("it has \"Depends-on: %s\", but no earlier topic has that subject", value)
		}
		e.needs = append(e.needs, needed)
	}
	// Nothing is known of a topic without trailers, so it may need any before it.
	if e.purpose == "" && e.needs == nil {
		for i := range o {
			e.needs = append(e.needs, i)
		}
	}
	e.needs = slices.Compact(slices.Sorted(slices.Values(e.needs)))
	return e, nil
}

// withDependencies returns the indexes of all that a topic needs, directly or not, in order, and then its own.
func (o outline) withDependencies(topic int) []int {
	all := []int{topic}
	for i := topic; i > 0; i-- {
		if slices.Contains(all, i) {
			all = append(all, o[i].needs...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// table is in Markdown.
func (o outline) table() string {
	var table strings.Builder
	table.WriteString("| # | Topic | Upstream | Depends on |\n|---|---|---|---|\n")
	for i, e := range o {
		var numbers []string
		for _, needed := range e.needs {
			numbers = append(numbers, strconv.Itoa(needed+1))
		}
		fmt.Fprintf(&table, "| %d | %s | %s | %s |\n", i+1, strings.ReplaceAll(e.subject, "|", `\|`), cmp.Or(e.purpose, "not said"), cmp.Or(strings.Join(numbers, ", "), "none"))
	}
	return table.String()
}
