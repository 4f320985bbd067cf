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

// git runs git on one repository, unaffected by the user's settings, so that everyone gets the same commits and
// patches. The first failure sticks in *err and turns later calls into no-ops, so a run of calls needs one check.
type git struct {
	dir   string
	env   []string
	stdin string
	err   *error
}

func openGit(dir string) git {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	return git{dir: dir, env: env, err: new(error)}.with(
		"GIT_DIR="+filepath.Join(dir, ".git"), "GIT_WORK_TREE="+dir,
		"GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_EDITOR=true",
		"GIT_AUTHOR_NAME=argocd-health", "GIT_AUTHOR_EMAIL=argocd-health@example.invalid",
		"GIT_COMMITTER_NAME=argocd-health", "GIT_COMMITTER_EMAIL=argocd-health@example.invalid",
	)
}

func (g git) with(env ...string) git {
	g.env = slices.Concat(g.env, env)
	return g
}

func (g git) input(text string) git {
	g.stdin = text
	return g
}

// raw returns the output as it is.
func (g git) raw(args ...string) string {
	if *g.err != nil {
		return ""
	}
	cmd := exec.CommandContext(context.Background(), "git", append([]string{"-c", "core.attributesFile=" + os.DevNull, "-c", "core.excludesFile=" + os.DevNull}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = g.dir, g.env, strings.NewReader(g.stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		*g.err = fmt.Errorf("git %s: %w\n%s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out)
}

func (g git) run(args ...string) string {
	return strings.TrimSpace(g.raw(args...))
}

// change is a file that was added (no from), deleted (no to), modified (both the same) or renamed.
type change struct{ from, to string }

// changes takes the arguments of git diff.
func (g git) changes(args ...string) []change {
	var changes []change
	for fields := strings.Split(g.raw(append([]string{"diff", "-z", "-M", "--name-status"}, args...)...), "\x00"); len(fields) > 1; fields = fields[2:] {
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

func (c change) pathspecs() []string {
	return []string{":(literal)" + cmp.Or(c.from, c.to), ":(literal)" + cmp.Or(c.to, c.from)}
}

// resolve returns the object that name stands for, or "" if there is none.
func (g git) resolve(name string) string {
	g.err = new(error)
	return g.run("rev-parse", "--quiet", "--verify", name)
}
