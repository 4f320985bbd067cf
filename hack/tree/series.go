package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"
)

var (
	//go:embed pull_request.md.tmpl
	description string
	// checkedItems finds the boxes of upstream's checklist that writeSeries has checked. The rest are the sender's to tick.
	checkedItems = regexp.MustCompile(`\[ \]( The title of the PR conforms| I have added a brief description)`)
	// seriesFile leaves out number 0000, which is the user's cover letter.
	seriesFile = regexp.MustCompile(`^0(00[1-9]|0[1-9]\d|[1-9]\d\d)-.*\.(patch|md)$`)
)

// writeSeries replaces the patches and pull request descriptions in dir, and prints the table of topics.
func writeSeries(dir string) {
	name, email := gitIdentity()
	topics := updateExported()
	var titleCheck struct{ Checks struct{ Regexp string } }
	check(json.Unmarshal([]byte(tree.run("show", "HEAD:.github/pr-title-checker-config.json")), &titleCheck))
	title := must(regexp.Compile(titleCheck.Checks.Regexp))
	checklist := checkedItems.ReplaceAllString(tree.run("show", "HEAD:.github/pull_request_template.md"), "[x]$1")
	sender := keepingCarriageReturns().as(name, email)

	files := map[string]string{}
	table := []string{"| # | Topic | Place | Upstream | Depends on |", "|---|---|---|---|---|"}
	for i, t := range topics {
		checkSendable(t, title)
		file := fmt.Sprintf("%04d-%s", i+1, t.slug)
		signed := sender.at(tree.run("show", "--no-patch", "--format=%aD", t.commit)).run("commit-tree", "-p", t.commit+"~", "-m", t.Subject, "-m", t.Body, t.commit+"^{tree}")
		files[file+".patch"] = must(sender.try("format-patch", "-1", "--stdout", "--signoff", "--zero-commit", "--no-signature", "--full-index", "--stat=100", "--summary", signed))
		files[file+".md"] = describe(topics, i, checklist)
		var needs []string
		for _, subject := range t.Needs {
			needed := indexOf(topics[:i], subject)
			if needed < 0 {
				fatalf("%q has \"Depends-on: %s\", but no earlier topic has that subject", t.Subject, subject)
			}
			needs = append(needs, strconv.Itoa(needed+1))
		}
		table = append(table, fmt.Sprintf("| %d | %s | %s | %s | %s |", i+1, strings.ReplaceAll(t.Subject, "|", `\|`),
			strings.TrimPrefix(t.place(), "patches/"), cmp.Or(t.Purpose, "not said"), cmp.Or(strings.Join(needs, ", "), "none")))
	}

	// An earlier series may have had other names.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if seriesFile.MatchString(entry.Name()) {
			check(os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	writeFiles(dir, files)
	fmt.Println(strings.Join(table, "\n"))
	log.Printf("wrote %d patches for Argo CD %s to %s, signed off by %s <%s>", len(topics), pinned, dir, name, email)
}

// gitIdentity asks the user's own git, and does not let it guess from the login and host names.
func gitIdentity() (name, email string) {
	ident, _ := git{}.setting("user.useConfigOnly=true").try("var", "GIT_AUTHOR_IDENT")
	name, rest, _ := strings.Cut(ident, " <")
	email, _, _ = strings.Cut(rest, ">")
	if name == "" || email == "" {
		fatalf("the series is signed off in your name, and git does not know it: set user.name and user.email with `git config`")
	}
	return name, email
}

// keepingCarriageReturns writes the diffs of files that have any in git's binary form, since `git am` would drop them.
func keepingCarriageReturns() git {
	found, _ := tree.try("grep", "-lIz", "\r", base("HEAD"), "HEAD") // It fails if there are none.
	var attributes strings.Builder
	for match := range strings.SplitSeq(found, "\x00") {
		if _, file, ok := strings.Cut(match, ":"); ok {
			fmt.Fprintf(&attributes, "%q -diff\n", "/"+file)
		}
	}
	writeFiles(scratch, map[string]string{"attributes": attributes.String()})
	return tree.setting("core.attributesFile=" + filepath.Join(scratch, "attributes"))
}

func checkSendable(t topic, title *regexp.Regexp) {
	switch files := tree.run("diff", "--name-only", "--diff-filter=d", "-S"+ourModule, t.commit+"~", t.commit); {
	case !title.MatchString(t.Subject):
		fatalf("upstream's title check refuses %q: it must match %s", t.Subject, title)
	case t.Body == "":
		fatalf("the message of %q needs a body that says why: it becomes the description", t.Subject)
	case files != "" || strings.Contains(t.Subject+t.Body, ourModule):
		fatalf("%q names %s, which upstream does not know, in %s", t.Subject, ourModule, cmp.Or(files, "its message"))
	}
}

func describe(topics []topic, i int, checklist string) string {
	t := topics[i]
	changed := func(pathspecs ...string) []string {
		return strings.Fields(tree.run(append([]string{"diff", "--name-only", "--diff-filter=d", t.commit + "~", t.commit, "--"}, pathspecs...)...))
	}
	var text strings.Builder
	check(must(template.New("").Parse(description)).Execute(&text, map[string]any{
		"Topic": t, "Number": i + 1, "Total": len(topics), "Checklist": checklist,
		"Tests": changed("*_test.go", "*_test.yaml"), "Docs": changed("docs"),
	}))
	return text.String()
}
