package main

import (
	"bytes"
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
	cmd := exec.CommandContext(context.Background(), "git", append([]string{"-c", "core.attributesFile=" + os.DevNull}, args...)...)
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

// fields splits the output of a command that was given -z.
func (g git) fields(args ...string) []string {
	return strings.FieldsFunc(g.raw(args...), func(r rune) bool { return r == 0 })
}

// resolve returns the object that name stands for, or "" if there is none.
func (g git) resolve(name string) string {
	g.err = new(error)
	return g.run("rev-parse", "--quiet", "--verify", name)
}
