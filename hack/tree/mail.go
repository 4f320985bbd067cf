package main

import (
	"path/filepath"
	"slices"
	"strings"
)

// mail is a patch file as `git am` reads it.
type mail struct {
	author, email, date, message string
	// rest is the list of files and the diff.
	rest string
}

func parseMail(text string) mail {
	bodyFile, restFile := filepath.Join(scratch, "body"), filepath.Join(scratch, "rest")
	header := map[string]string{}
	fields, err := tree.input(text).try("mailinfo", "-b", bodyFile, restFile)
	if err != nil {
		return mail{}
	}
	for line := range strings.Lines(fields) {
		name, value, _ := strings.Cut(line, ":")
		header[name] = strings.TrimSpace(value)
	}
	message := strings.TrimSpace(header["Subject"]+"\n\n"+read(bodyFile)) + "\n"
	return mail{author: header["Author"], email: header["Email"], date: header["Date"], message: message, rest: read(restFile)}
}

// formatMail returns a patch file up to its list of files. It refuses a message that would not be read back whole.
func formatMail(t topic) string {
	// The hash is zeroed so that a change to one topic does not rewrite the next.
	text := strings.Replace(tree.run("show", "--no-patch", "--pretty=email", t.commit), t.commit, strings.Repeat("0", len(t.commit)), 1)
	if !strings.Contains(text, "\n\n") {
		text += "\n"
	}
	text += "\n---\n"
	if !slices.Equal(strings.Fields(parseMail(text).message), strings.Fields(tree.run("show", "--no-patch", "--format=%B", t.commit))) {
		fatalf("a patch cannot hold the message of %q: reword it, and indent any line that looks like ---, a diff or a mail header", t.Subject)
	}
	return text
}
