package main

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// patchDirs are in the order in which they apply.
	patchDirs = []string{"patches/upstream", "patches/scripts", "patches/carry"}
	purposes  = []string{"pull-request", "proposal", "carry"}
	// trailer matches one of our lines in a topic's message. As in git, an indented line continues it.
	trailer      = regexp.MustCompile(`(?im)^(Upstream|Operator|Depends-on):(.*(?:\n[ \t]+\S.*)*)\n?`)
	operatorName = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]*$`)
)

// topic is one change to Argo CD, as its message describes it.
type topic struct {
	commit, slug, message string
	// Body has no trailers of ours, since they mean nothing upstream.
	Subject, Body string
	// Purpose is one of purposes, or "" if the message does not say.
	Purpose string
	// operator is set for a topic of scripts.
	operator string
	// Needs are the subjects of the direct dependencies.
	Needs []string
}

// readTopics returns the commits between pristine Argo CD and head, in order.
func readTopics(head string) []topic {
	var topics []topic
	for fields := strings.Split(tree.run("log", "-z", "--reverse", "--min-parents=1", "--format=%H%x00%f%x00%B", head), "\x00"); len(fields) > 2; fields = fields[3:] {
		t := parseMessage(fields[2])
		t.commit, t.slug = fields[0], fields[1]
		// Nothing is known of a topic without trailers, so it may need any before it.
		if !trailer.MatchString(fields[2]) {
			for _, earlier := range topics {
				t.Needs = append(t.Needs, earlier.Subject)
			}
		}
		topics = append(topics, t)
	}
	return topics
}

func parseMessage(message string) topic {
	subject, body, _ := strings.Cut(message, "\n\n")
	subject = strings.ReplaceAll(strings.TrimSpace(subject), "\n", " ")
	values := map[string][]string{}
	for _, match := range trailer.FindAllStringSubmatch(body, -1) {
		key := strings.ToLower(match[1])
		values[key] = append(values[key], strings.Join(strings.Fields(match[2]), " "))
	}
	purpose, operator := strings.Join(values["upstream"], ", "), strings.Join(values["operator"], ", ")
	if values["upstream"] != nil && !slices.Contains(purposes, purpose) {
		fatalf("%q has \"Upstream: %s\", but needs exactly one of %s", subject, purpose, strings.Join(purposes, ", "))
	}
	if values["operator"] != nil && !operatorName.MatchString(operator) {
		fatalf("%q has \"Operator: %s\", but needs one name that matches %s", subject, operator, operatorName)
	}
	body = strings.TrimSpace(trailer.ReplaceAllString(body, ""))
	return topic{message: message, Subject: subject, Body: body, Purpose: purpose, operator: operator, Needs: values["depends-on"]}
}

// place is the file of a topic of scripts, and for any other the directory, with its slash.
func (t topic) place() string {
	switch {
	case t.operator != "":
		return "patches/scripts/" + t.operator + ".patch"
	case t.Purpose == "carry":
		return "patches/carry/"
	}
	return "patches/upstream/"
}

// comparePlaces orders places, or patch files, as they apply.
func comparePlaces(a, b string) int {
	return cmp.Or(slices.Index(patchDirs, path.Dir(a))-slices.Index(patchDirs, path.Dir(b)), strings.Compare(a, b))
}

// indexOf returns -1 if no topic has the subject.
func indexOf(topics []topic, subject string) int {
	return slices.IndexFunc(topics, func(t topic) bool { return t.Subject == subject })
}

func (t topic) diff(pathspecs ...string) string {
	return must(tree.try(append([]string{"diff-tree", "-p", "-M", "--binary", "--full-index", t.commit + "~", t.commit, "--"}, pathspecs...)...))
}
