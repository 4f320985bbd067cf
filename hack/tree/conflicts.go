package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/semver"
)

// printReleases prints what the pin could move to: the newest release of its minor, and then the newest of all.
func printReleases() {
	newest := map[string]string{}
	for _, version := range strings.Fields(runGo("list", "-m", "-versions", argoModule))[1:] { // They are in order.
		if semver.Prerelease(version) == "" && semver.Compare(version, pinned) > 0 {
			newest[semver.Major(version)] = version
			if minor := semver.MajorMinor(version); minor == semver.MajorMinor(pinned) {
				newest[minor] = version
			}
		}
	}
	for _, version := range slices.Compact(slices.SortedFunc(maps.Values(newest), semver.Compare)) {
		fmt.Println(version)
	}
}

// printConflicts prints every topic that conflicts with a release, with its files.
func printConflicts(version string) {
	checkRelease(version)
	topics := updateExported()
	conflicts := findConflicts(topics, version)
	for i, t := range topics {
		if files := conflicts[t.commit]; files != nil {
			fmt.Printf("%s: %s\n  %s\n", topicName(i), t.Subject, strings.Join(files, "\n  "))
		}
	}
}

// findConflicts returns the files in conflict, by the commit of their topic. It settles each conflict in the topic's
// favour and goes on, so a later topic is not blamed for lacking the lines of an earlier one.
func findConflicts(topics []topic, version string) map[string][]string {
	unmerged := func() []string {
		return strings.FieldsFunc(tree.run("diff", "-z", "--name-only", "--diff-filter=U"), func(r rune) bool { return r == 0 })
	}
	conflicts := map[string][]string{}
	tree.run("checkout", "--quiet", "--detach", importUpstream(version))
	for _, t := range topics {
		if _, err := tree.try("cherry-pick", "--no-commit", t.commit); err != nil {
			if conflicts[t.commit] = unmerged(); len(conflicts[t.commit]) == 0 {
				check(err)
			}
			tree.run("reset", "--quiet", "--hard")
			_, _ = tree.try("cherry-pick", "--no-commit", "--strategy-option=theirs", t.commit) // A file that one side deleted stays unmerged.
			for _, file := range unmerged() {
				tree.run("rm", "--quiet", "--force", "--", ":(literal)"+file)
			}
		}
		tree.run("commit", "--quiet", "--allow-empty", "-m", t.Subject)
	}
	tree.run("checkout", "--quiet", branch)
	return conflicts
}

// topicName is the place of a topic's patch, as in scripts/flux or carry/0003.
func topicName(index int) string {
	name := strings.TrimSuffix(strings.TrimPrefix(patchFiles()[index], "patches/"), ".patch")
	if !strings.HasPrefix(name, "scripts/") {
		name, _, _ = strings.Cut(name, "-")
	}
	return name
}
