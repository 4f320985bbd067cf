package script

import (
	"strings"

	"github.com/yuin/gopher-lua/parse"
)

// phrase is a run of tokens, long enough to tell one script from another in the same style.
type phrase [5]string

// Likeness is the share of their phrases that two scripts have in common, from 0 to 1. Comments, layout and the sort of
// quotes do not count.
func Likeness(a, b string) float64 {
	first, second := phrases(a), phrases(b)
	shared := 0
	for p := range first {
		if second[p] {
			shared++
		}
	}
	return float64(2*shared) / float64(max(1, len(first)+len(second)))
}

func phrases(text string) map[phrase]bool {
	found, scanner := map[phrase]bool{}, parse.NewScanner(strings.NewReader(text), "")
	var last phrase
	for {
		token, err := scanner.Scan(&parse.Lexer{})
		if err != nil || token.Type == parse.EOF {
			return found
		}
		last = phrase(append(last[1:], token.Str))
		found[last] = true
	}
}
