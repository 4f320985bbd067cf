package main

import (
	"fmt"
	"path/filepath"
)

// applyAlone applies each topic to pristine Argo CD with only its dependencies, as `git am` would, and returns a commit
// of each result. Its parent holds the dependencies.
func (w workspace) applyAlone() ([]string, error) {
	if err := w.updateExported(); err != nil {
		return nil, err
	}
	topics, o, err := w.outline("HEAD")
	if err != nil {
		return nil, err
	}
	g := w.git.with("GIT_INDEX_FILE=" + filepath.Join(w.scratch, "alone"))
	diffs, commits := make([]string, len(topics)), make([]string, len(topics))
	for i, topic := range topics {
		if diffs[i], err = w.mailableDiff(topic); err != nil {
			return nil, err
		}
		commits[i] = w.base(topic)
		g.run("read-tree", commits[i])
		for _, needed := range o.withDependencies(i) {
			g.input(diffs[needed]).run("apply", "--cached", "--whitespace=nowarn")
			commits[i] = g.run("commit-tree", "-p", commits[i], "-m", o[needed].subject, g.run("write-tree"))
		}
		if err := *g.err; err != nil {
			return nil, fmt.Errorf("topic %d, %q, does not apply with only its dependencies: add a Depends-on trailer for the topic whose lines it needs: %w", i+1, o[i].subject, err)
		}
	}
	return commits, nil
}
