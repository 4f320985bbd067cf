// Package output writes lines, tables and JSON. Names and messages come from files and scripts, so it escapes control
// characters, which could act on a terminal. It also keeps what scripts print out of the results.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// MaxRepeated is the most bytes to print of a text that is read once and printed many times, such as a key.
const MaxRepeated = 2000

// Safe returns text on one line, with control characters as escapes such as \n and \x1b.
func Safe(text string) string {
	return escape(text, isControl, func(char rune) string { return strings.Trim(strconv.QuoteRuneToASCII(char), "'") })
}

// Linef writes one line, in which every control character is escaped.
func Linef(w io.Writer, format string, args ...any) {
	fmt.Fprintln(w, Safe(fmt.Sprintf(format, args...)))
}

// Cut bounds a text that is printed many times.
func Cut(text string) string {
	return CutTo(text, MaxRepeated)
}

// CutTo leaves out the middle of a text that has more than limit bytes, and says so.
func CutTo(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head, tail := strings.ToValidUTF8(text[:limit/2], ""), strings.ToValidUTF8(text[len(text)-limit/2:], "")
	return fmt.Sprintf("%s[%d bytes cut]%s", head, len(text)-len(head)-len(tail), tail)
}

// List names the first few items.
func List(items []string) string {
	const shown = 5
	if len(items) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}

// WriteJSON writes value as indented JSON. It also escapes the control characters that JSON allows raw.
func WriteJSON(w io.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	leftRaw := func(char rune) bool { return char != '\n' && isControl(char) }
	_, err := io.WriteString(w, escape(text.String(), leftRaw, func(char rune) string { return fmt.Sprintf(`\u%04x`, char) }))
	return err
}

func isControl(char rune) bool {
	return unicode.IsControl(char) || char > unicode.MaxLatin1 && unicode.In(char, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// escape also replaces bytes that are not UTF-8, some of which are controls to an 8-bit terminal.
func escape(text string, unsafe func(rune) bool, spell func(rune) string) string {
	var escaped strings.Builder
	escaped.Grow(len(text))
	for _, char := range text {
		if unsafe(char) {
			escaped.WriteString(spell(char))
		} else {
			escaped.WriteRune(char)
		}
	}
	return escaped.String()
}
