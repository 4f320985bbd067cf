package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// git runs git on one repository, unaffected by the user's settings, so that everyone gets the same commits and patches.
type git struct {
	dir, stdin string
	env, flags []string
	// meaning starts the message of a failure.
	meaning string
}

func openGit(dir string) git {
	dir = must(filepath.Abs(dir))
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	return git{dir: dir, env: env}.with(
		"GIT_DIR="+filepath.Join(dir, ".git"), "GIT_WORK_TREE="+dir,
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
	).as(ourModule, ourModule+"@example.invalid").setting("core.attributesFile=" + os.DevNull).setting("core.excludesFile=" + os.DevNull)
}

func (g git) with(env ...string) git {
	g.env = slices.Concat(g.env, env)
	return g
}

func (g git) setting(assignment string) git {
	g.flags = slices.Concat(g.flags, []string{"-c", assignment})
	return g
}

func (g git) input(text string) git {
	g.stdin = text
	return g
}

func (g git) as(name, email string) git {
	return g.with("GIT_AUTHOR_NAME="+name, "GIT_AUTHOR_EMAIL="+email, "GIT_COMMITTER_NAME="+name, "GIT_COMMITTER_EMAIL="+email)
}

func (g git) at(date string) git {
	return g.with("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
}

// in has the same objects, with dir as its work tree and an empty index of its own.
func (g git) in(dir string) git {
	g.dir = must(filepath.Abs(dir))
	return g.with("GIT_WORK_TREE="+g.dir, "GIT_INDEX_FILE="+filepath.Join(tempDir(), "index"))
}

// try returns the output as it is.
func (g git) try(args ...string) (string, error) {
	cmd := exec.CommandContext(context.Background(), "git", slices.Concat(g.flags, args)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = g.dir, g.env, strings.NewReader(g.stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%sgit %s: %w\n%s", g.meaning, args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), err
}

func (g git) run(args ...string) string {
	return strings.TrimSpace(must(g.try(args...)))
}

// resolve returns the object that name stands for, or "" if there is none.
func (g git) resolve(name string) string {
	object, _ := g.try("rev-parse", "--quiet", "--verify", name)
	return strings.TrimSpace(object)
}

// store adds files to the work tree and the index, and returns the hash of all that the index then holds.
func (g git) store(files map[string]string) string {
	if len(files) > 0 {
		writeFiles(g.dir, files)
		g.run("add", "--force", "--ignore-removal", ".")
	}
	return g.run("write-tree")
}

// change is a file that was added (no from), deleted (no to), modified (both the same) or renamed.
type change struct{ from, to string }

// changes takes the arguments of git diff.
func (g git) changes(args ...string) []change {
	var changes []change
	for fields := strings.Split(g.run(append([]string{"diff", "-z", "-M", "--name-status"}, args...)...), "\x00"); len(fields) > 1; fields = fields[2:] {
		c := change{from: fields[1], to: fields[1]}
		switch fields[0][0] {
		case 'A':
			c.from = ""
		case 'D':
			c.to = ""
		case 'R':
			fields = fields[1:]
			c.to = fields[1]
		}
		changes = append(changes, c)
	}
	return changes
}

func (c change) file() string {
	return cmp.Or(c.to, c.from)
}

func (c change) pathspecs() []string {
	return []string{":(literal)" + cmp.Or(c.from, c.to), ":(literal)" + c.file()}
}
