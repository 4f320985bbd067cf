package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// sender is who signs the series off.
type sender struct{ name, email string }

// series replaces the patches and pull request descriptions in dir, and prints the table of topics.
func (w workspace) series(dir string) error {
	from, err := gitIdentity(w.root)
	if err != nil {
		return err
	}
	if err := w.updateExported(); err != nil {
		return err
	}
	rules, err := w.contributionRules()
	if err != nil {
		return err
	}
	topics, o, err := w.outline("HEAD")
	if err != nil {
		return err
	}
	written := map[string]string{}
	for i, topic := range topics {
		name := w.topicName(i+1, topic)
		if written[name+".patch"], err = w.signedPatch(topic, o[i], from); err != nil {
			return fmt.Errorf("patches/%s.patch: %w", name, err)
		}
		if written[name+".md"], err = rules.describe(w.pullRequest(topic, o, i)); err != nil {
			return fmt.Errorf("patches/%s.patch: %w", name, err)
		}
	}
	if err := *w.git.err; err != nil {
		return err
	}
	if err := replaceSeries(filepath.Join(w.root, dir), written); err != nil {
		return err
	}
	fmt.Print(o.table())
	log.Printf("wrote %d patches for Argo CD %s to %s, signed off by %s <%s>", len(topics), w.upstream.version, dir, from.name, from.email)
	return nil
}

// gitIdentity asks the user's own git, and does not let it guess from the login and host names.
func gitIdentity(root string) (sender, error) {
	cmd := exec.CommandContext(context.Background(), "git", "-c", "user.useConfigOnly=true", "var", "GIT_AUTHOR_IDENT")
	cmd.Dir = root
	ident, _ := cmd.Output() // A failure prints nothing.
	name, rest, _ := bytes.Cut(ident, []byte(" <"))
	email, _, _ := bytes.Cut(rest, []byte(">"))
	if len(name) == 0 || len(email) == 0 {
		return sender{}, errNoIdentity
	}
	return sender{name: string(name), email: string(email)}, nil
}

var errNoIdentity = errors.New("the series is signed off in your name, and git does not know it: set user.name and user.email with `git config`")

func (w workspace) signedPatch(topic string, e entry, from sender) (string, error) {
	message := e.subject + "\n\n" + e.body + "\n"
	if strings.Contains(message, ourModule) {
		return "", fmt.Errorf("its message names %s, which upstream does not know", ourModule)
	}
	if file := w.git.run("diff", "--name-only", "--diff-filter=d", "-S"+ourModule, topic+"~", topic); file != "" {
		return "", fmt.Errorf("%s, which upstream does not know, is named in %s", ourModule, strings.ReplaceAll(file, "\n", ", "))
	}
	message = w.git.input(message).raw("interpret-trailers", "--if-exists=addIfDifferent", fmt.Sprintf("--trailer=Signed-off-by: %s <%s>", from.name, from.email))
	author := w.git.with("GIT_AUTHOR_NAME="+from.name, "GIT_AUTHOR_EMAIL="+from.email, "GIT_AUTHOR_DATE="+w.git.run("show", "--no-patch", "--format=%aD", topic))
	header, err := w.formatMail(author.input(message).run("commit-tree", topic+"^{tree}"))
	if err != nil {
		return "", err
	}
	diff, err := w.mailableDiff(topic)
	return header + w.git.raw("diff", "-M", "--stat=100", "--summary", topic+"~", topic) + "\n" + diff, err
}

// mailableDiff writes a file's diff in git's binary form where it quotes a carriage return, which `git am` would drop.
func (w workspace) mailableDiff(topic string) (string, error) {
	allBinary := filepath.Join(w.scratch, "attributes")
	if err := os.WriteFile(allBinary, []byte("* -diff\n"), 0o600); err != nil {
		return "", err
	}
	var whole strings.Builder
	for _, c := range w.git.changes(topic+"~", topic) {
		args := append([]string{"diff-tree", "-p", "-M", "--binary", "--full-index", topic + "~", topic, "--"}, c.pathspecs()...)
		diff := w.git.raw(args...)
		if strings.Contains(diff, "\r") {
			diff = w.git.raw(append([]string{"-c", "core.attributesFile=" + allBinary}, args...)...)
		}
		whole.WriteString(diff)
	}
	return whole.String(), nil
}

var seriesFile = regexp.MustCompile(`^0\d{3}-.*\.(patch|md)$`)

// replaceSeries removes an earlier series, whose topics may have had other names, and leaves any other file.
func replaceSeries(dir string, files map[string]string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		// Number 0000 is the user's cover letter.
		if seriesFile.MatchString(entry.Name()) && !strings.HasPrefix(entry.Name(), "0000") {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	for name, content := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	return err
}
