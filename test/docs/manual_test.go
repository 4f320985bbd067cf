package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	repository = os.DirFS(Root)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInSlug  = regexp.MustCompile(`[^\w -]`)
	link       = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	// A comment or a message names a page by its path from the root.
	mention  = regexp.MustCompile(`(?:^|[\s"(])(docs/[a-z-]{2,}\.md(?:#[\w-]+)?)`)
	makeCall = regexp.MustCompile(`(?:^|[;&|] )make((?: [a-z][a-z0-9/-]*)+)`)
	makeRule = regexp.MustCompile(`(?m)^([a-z][a-z0-9/-]*):`)
)

func captured(pattern *regexp.Regexp, text string) []string {
	var found []string
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func read(t *testing.T, name string) Page {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	require.NoError(t, err)
	return Page{name, string(text)}
}

// anchors are those that GitHub makes of the headings.
func anchors(page Page) []string {
	var slugs []string
	for _, title := range captured(heading, page.Prose()) {
		slugs = append(slugs, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return slugs
}

func assertLeadsSomewhere(t *testing.T, from, file, anchor string) {
	t.Helper()
	if _, err := fs.Stat(repository, file); assert.NoError(t, err, "a link in %s", from) && anchor != "" {
		assert.Contains(t, anchors(read(t, file)), anchor, "%s links to a heading of %s", from, file)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	require.NoError(t, fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		// Patches and cases cite the docs of other projects.
		case entry.IsDir() && slices.Contains([]string{".git", "bin", "build", "dist", "patches", "testdata"}, entry.Name()):
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case path.Ext(name) == ".md":
			for _, target := range captured(link, read(t, name).Prose()) {
				file, anchor, _ := strings.Cut(target, "#")
				if file == "" {
					file = path.Base(name)
				}
				assertLeadsSomewhere(t, name, path.Join(path.Dir(name), file), anchor)
			}
		default:
			for _, target := range captured(mention, read(t, name).Text) {
				file, anchor, _ := strings.Cut(target, "#")
				assertLeadsSomewhere(t, name, file, anchor)
			}
		}
		return nil
	}))
}

func TestReadmeLinksToEveryPage(t *testing.T) {
	pages, err := fs.Glob(repository, "docs/*.md")
	require.NoError(t, err)
	assert.Subset(t, captured(link, read(t, "README.md").Text), pages)
}

func TestMakeTargetsExist(t *testing.T) {
	pages, err := Manual()
	require.NoError(t, err)
	known := captured(makeRule, read(t, "Makefile").Text+read(t, "hack/offline/offline.mk").Text)
	known = append(known, "pre-commit-local") // It is run in Argo CD's own repository.
	var targets []string
	for _, page := range pages {
		for _, command := range page.Commands() {
			for _, words := range captured(makeCall, command.Line) {
				targets = append(targets, strings.Fields(words)...)
			}
		}
	}
	require.NotEmpty(t, targets)
	assert.Subset(t, known, targets)
}

func TestFirstCheckShowsItsScript(t *testing.T) {
	assert.Contains(t, read(t, "docs/first-check.md").Text, read(t, "examples/first-check/health.lua").Text)
}
