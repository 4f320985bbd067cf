package main

import (
	"errors"
	"fmt"
	"os"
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

func (w workspace) parseMail(text string) (mail, error) {
	bodyFile, restFile := filepath.Join(w.scratch, "body"), filepath.Join(w.scratch, "rest")
	header := map[string]string{}
	for line := range strings.Lines(w.git.input(text).raw("mailinfo", "-b", bodyFile, restFile)) {
		name, value, _ := strings.Cut(line, ":")
		header[name] = strings.TrimSpace(value)
	}
	body, _ := os.ReadFile(bodyFile)
	rest, _ := os.ReadFile(restFile)
	if header["Subject"] == "" || header["Date"] == "" || len(rest) == 0 {
		return mail{}, errors.Join(errors.New("it needs the From, Date, Subject and --- lines that `git format-patch` writes"), *w.git.err)
	}
	message := strings.TrimSpace(header["Subject"]+"\n\n"+string(body)) + "\n"
	return mail{author: header["Author"], email: header["Email"], date: header["Date"], message: message, rest: string(rest)}, nil
}

// formatMail returns a patch file up to its list of files. It refuses a message that would not be read back whole.
func (w workspace) formatMail(commit string) (string, error) {
	// The hash is zeroed so that a change to one topic does not rewrite the next.
	text := strings.Replace(w.git.run("show", "--no-patch", "--pretty=email", commit), commit, strings.Repeat("0", len(commit)), 1)
	if !strings.Contains(text, "\n\n") {
		text += "\n"
	}
	text += "\n---\n"
	parsed, err := w.parseMail(text)
	if err == nil && !slices.Equal(strings.Fields(parsed.message), strings.Fields(w.git.run("show", "--no-patch", "--format=%B", commit))) {
		err = fmt.Errorf("a patch cannot hold the message of %q: reword it, and indent any line that looks like ---, a diff or a mail header", w.subject(commit))
	}
	return text, err
}
