// Package docs reads the manual, for the tests that keep it true. test/cli runs its commands.
package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Root is the repository, as seen from a package in test/.
const Root = "../.."

// A Page is one file of the manual.
type Page struct {
	// Path is relative to Root.
	Path, Text string
}

// Manual returns the README and the pages in docs/.
func Manual() ([]Page, error) {
	names, err := filepath.Glob(Root + "/docs/*.md")
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, name := range append(names, Root+"/README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		pages = append(pages, Page{strings.TrimPrefix(name, Root+"/"), string(text)})
	}
	return pages, nil
}

// A Command is a line of shell that a page shows.
type Command struct {
	Line string
	// Inline is whether it stands in a sentence or a table, and not in a block of its own.
	Inline bool
	// Console is whether the page shows what it prints, which is Output.
	Console bool
	Output  string
}

var (
	block    = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```$")
	codeSpan = regexp.MustCompile("`([^`]+)`")
	prompt   = regexp.MustCompile(`(?m)^\$ `)
)

// Prose is the page without its blocks of code.
func (p Page) Prose() string {
	return block.ReplaceAllString(p.Text, "")
}

// Commands returns the lines of the page's sh and console blocks, and its spans of code.
func (p Page) Commands() []Command {
	var commands []Command
	for _, match := range block.FindAllStringSubmatch(p.Text, -1) {
		switch language, text := match[1], strings.ReplaceAll(match[2], "\\\n", ""); language {
		case "sh", "shell", "bash":
			for line := range strings.Lines(text) {
				commands = append(commands, Command{Line: strings.TrimSpace(line)})
			}
		case "console":
			for _, entry := range prompt.Split(text, -1)[1:] {
				line, output, _ := strings.Cut(entry, "\n")
				commands = append(commands, Command{Line: line, Console: true, Output: output})
			}
		}
	}
	for _, match := range codeSpan.FindAllStringSubmatch(p.Prose(), -1) {
		line := strings.ReplaceAll(strings.Join(strings.Fields(match[1]), " "), `\|`, "|")
		commands = append(commands, Command{Line: line, Inline: true})
	}
	return commands
}
