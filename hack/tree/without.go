package main

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

const (
	// leftOutFile names the topics that a build lacks, for its version and for the Makefile.
	leftOutFile = "patches/left-out"
	// graceTopic completes the grace and healthOf(). A script that uses them applies to stock, so no trailer names this
	// topic, but without it the script would fail a sync over work that is going well.
	graceTopic = "feat(controller): judge every resource through the same checks"
)

// rebaseWithout moves to a release without the topics that conflict with it, the named ones, and those that need any
// of them. It prints what that changes.
func rebaseWithout(version string, named []string) {
	checkRelease(version)
	topics := updateExported()
	names := make([]string, len(topics))
	for i := range topics {
		names[i] = topicName(i)
	}
	reasons := map[string]string{} // by subject
	for _, name := range named {
		i := slices.Index(names, name)
		if i < 0 {
			fatalf("no topic is called %q: name it as in scripts/flux or carry/0003", name)
		}
		reasons[topics[i].Subject] = "you named it"
	}
	conflicts := findConflicts(topics, version)
	for _, t := range topics {
		if files := conflicts[t.commit]; files != nil {
			reasons[t.Subject] = "it conflicts in " + strings.Join(files, ", ")
		}
	}
	addDependents(topics, names, reasons)

	release := importUpstream(version)
	var leftOut []topic
	var leftOutNames, essential, report []string
	for i, t := range topics {
		if reason := reasons[t.Subject]; reason != "" {
			leftOut, leftOutNames = append(leftOut, t), append(leftOutNames, names[i])
			report = append(report, fmt.Sprintf("Without %s, because %s\n%s", names[i], reason, lostVerdicts(t, release)))
			// A refactor only makes the controller faster.
			if strings.HasPrefix(names[i], "upstream/") && !strings.HasPrefix(t.Subject, "refactor") {
				essential = append(essential, names[i]+": "+reason)
			}
		}
	}
	if essential != nil {
		fatalf("of the topics in upstream/, only a refactor can be left out, so resolve these with `make rebase ARGOCD=%s`:\n  %s", version, strings.Join(essential, "\n  "))
	}
	rebase(version, leftOut...)
	if leftOut == nil {
		fmt.Printf("Every topic applies to Argo CD %s, so none is left out.\n", version)
		return
	}
	writeFiles(".", map[string]string{leftOutFile: strings.Join(leftOutNames, " ") + "\n"})
	fmt.Print(strings.Join(report, "\n"))
}

// addDependents gives a reason to each topic that needs one which has a reason. Scripts come before the grace that they
// need, and a carried topic may need them in turn, so one pass is not enough.
func addDependents(topics []topic, names []string, reasons map[string]string) {
	for before := 0; before < len(reasons); {
		before = len(reasons)
		for _, t := range topics {
			if reasons[t.Subject] != "" {
				continue
			}
			if i := slices.IndexFunc(t.Needs, func(needed string) bool { return reasons[needed] != "" }); i >= 0 {
				reasons[t.Subject] = "it depends on " + names[indexOf(topics, t.Needs[i])]
			} else if reasons[graceTopic] != "" && scriptFiles(t, "-Gsince *=|healthOf") != nil {
				reasons[t.Subject] = "its scripts need the grace or healthOf(), from " + names[indexOf(topics, graceTopic)]
			}
		}
	}
}

// lostVerdicts lists the kinds whose scripts a topic changes, and quotes its message, which says how.
func lostVerdicts(t topic, release string) string {
	var text strings.Builder
	for _, file := range scriptFiles(t) {
		fate := "is judged by stock's script"
		// The conflict may be that the release has added or removed this script.
		if tree.resolve(release+":"+file) == "" {
			fate = "loses its script"
		}
		// A directory has _ for a wildcard.
		fmt.Fprintf(&text, "  %s %s\n", strings.ReplaceAll(strings.TrimPrefix(path.Dir(file), scriptsDir+"/"), "_", "*"), fate)
	}
	text.WriteString("  This is undone:\n")
	for line := range strings.SplitSeq(strings.TrimSpace(t.Subject+"\n\n"+t.Body), "\n") {
		text.WriteString(strings.TrimRight("  | "+line, " ") + "\n")
	}
	return text.String()
}

// scriptFiles returns the health scripts that a topic changes, narrowed by the flags of git diff.
func scriptFiles(t topic, flags ...string) []string {
	return slices.Collect(strings.FieldsSeq(tree.run(slices.Concat([]string{"diff", "--name-only", "--no-renames"}, flags,
		[]string{t.commit + "~", t.commit, "--", scriptsDir + "/*/health.lua"})...)))
}
