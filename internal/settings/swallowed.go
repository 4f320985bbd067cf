package settings

import (
	"fmt"
	"regexp"
	"strings"
)

const healthKey = `["']?(resource\.customizations(?:\.[^\s:"']+)?|resource\.health\.generic|health\.lua(?:\.useOpenLibs)?)["']?:`

// keyInText matches such a key at the start of a line, or where a ">" block has joined it to the line before.
var keyInText = regexp.MustCompile(`(?m)^[ \t]*` + healthKey + `(?:\s|$)|^[^#\n]* ` + healthKey + ` [|>]`)

// operatorFieldInText matches the operator's fields for health at the start of a line.
var operatorFieldInText = regexp.MustCompile(`(?m)^[ \t]*(` + operatorChecks + `|` + operatorCustomizations + `|extraConfig):(?:\s|$)`)

// luaComment matches a line of an action's script that may well say where the script belongs.
var luaComment = regexp.MustCompile(`(?m)^[ \t]*--(?:[^-\n].*)?$`)

// SwallowedKey finds what would be a customization, or its script, if it were indented less. The line is 0 if text has none.
func SwallowedKey(text string) (key string, line int) {
	text = luaComment.ReplaceAllString(text, "")
	found := keyInText.FindStringSubmatchIndex(text)
	if found == nil {
		return "", 0
	}
	return string(keyInText.ExpandString(nil, "$1$2", text, found)), 1 + strings.Count(text[:found[0]], "\n")
}

// scanSwallowed reports a key that has become part of the text of another entry. A script needs no such search, since
// the line keeps it from compiling.
func (s *Settings) scanSwallowed(at Mention, entry, text string) {
	if key, line := SwallowedKey(text); line > 0 {
		s.report(at.AtLine(line), UnknownField, fmt.Sprintf("%q is indented into the text of %s, so Argo CD never sees it", key, entry),
			"indent it no deeper than "+entry)
	}
}

// findSwallowedField makes a stray of a field of an ArgoCD resource that has become part of the text of another.
func (s *search) findSwallowedField(field cursor, name string) {
	found := operatorFieldInText.FindStringSubmatchIndex(field.text())
	if found == nil {
		return
	}
	at := field.written()
	if at.swallowedBy = name; at.text.Line > 0 {
		at.key.Line = at.text.Line + strings.Count(field.text()[:found[0]], "\n")
	}
	s.strays = append(s.strays, entry{field.text()[found[2]:found[3]], field.value, at})
}
