package settings

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"argocd-health/internal/input"
)

var (
	// keyLine splits a line into its indentation, a key, and the colon with what follows.
	keyLine = regexp.MustCompile(`^( *)(\S+?)( *:(?:\s(?s:.*))?)$`)
	// needsQuotes is a pattern that YAML takes for an alias, a mapping or a sequence.
	needsQuotes = regexp.MustCompile(`^(\*|\{[^"']*\}|\[[^"']*\])`)
	errorLine   = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

// block is the lines of one override.
type block struct {
	line  int
	lines []string
}

// repairYAML reports each override that keeps resource.customizations from parsing. It returns the text with unquoted
// keys quoted and other broken overrides blanked, so that the rest can be checked. Line numbers do not change.
func (s *Settings) repairYAML(text string, cause error) string {
	before := len(s.Findings)
	var repaired strings.Builder
	for _, b := range blocks(text) {
		repaired.WriteString(s.repairBlock(b))
	}
	if _, err := input.Decode(repaired.String()); err != nil || len(s.Findings) == before {
		s.reportYAML(Customizations, 1, cmp.Or(err, cause))
	}
	return repaired.String()
}

func (s *Settings) repairBlock(b block) string {
	key := Customizations
	if parts := keyLine.FindStringSubmatch(b.lines[0]); parts != nil {
		key = strings.Trim(parts[2], `"'`)
		if first := parts[2][:1]; needsQuotes.MatchString(parts[2]) {
			s.fatal(s.nestedMention(key, b.line), UnquotedKey, fmt.Sprintf("YAML gives a leading %q a meaning of its own", first), fmt.Sprintf("put the key in quotes: %q", key))
			b.lines[0] = parts[1] + strconv.Quote(key) + parts[3]
		}
	}
	text := strings.Join(b.lines, "")
	// An unknown anchor is no fault here: it may be in another block.
	if _, err := input.Decode(text); err != nil && !strings.Contains(err.Error(), "unknown anchor") {
		s.reportYAML(key, b.line, err)
		return strings.Repeat("\n", len(b.lines))
	}
	return text
}

// reportYAML reports an error in text that begins on a line of resource.customizations.
func (s *Settings) reportYAML(key string, line int, err error) {
	if parts := errorLine.FindStringSubmatch(err.Error()); parts != nil && parts[1] != "" {
		within, _ := strconv.Atoi(parts[1])
		line += within - 1
	}
	s.fatal(s.nestedMention(key, line), InvalidValue, "it is not valid YAML: "+errorLine.ReplaceAllString(err.Error(), ""),
		`check the indentation and the quotes, and that "|" comes before each script`)
}

// blocks cuts text before each line that is indented no deeper than the first.
func blocks(text string) []block {
	all := []block{{line: 1, lines: []string{""}}}
	number, margin := 0, -1
	for line := range strings.Lines(text) {
		number++
		content := strings.TrimLeft(line, " ")
		indent := len(line) - len(content)
		if strings.TrimSpace(content) != "" && content[0] != '#' && content[0] != '\t' && (margin < 0 || indent <= margin) {
			if margin < 0 {
				margin = indent
			}
			all = append(all, block{line: number})
		}
		last := &all[len(all)-1]
		last.lines = append(last.lines, line)
	}
	return all
}
