// Package spelling finds the word that was meant.
package spelling

import (
	"fmt"
	"strings"
)

// Distance counts the insertions, deletions, replacements and swaps of neighbours between two words, ignoring case.
func Distance(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	beforeLast, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := last[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], beforeLast[j-1]+1)
			}
		}
		beforeLast, last, row = last, row, beforeLast
	}
	return last[len(b)]
}

// Within reports whether Distance(a, b) is at most limit.
func Within(limit int, a, b string) bool {
	return max(len(a)-len(b), len(b)-len(a)) <= limit && Distance(a, b) <= limit
}

// Remedy tells the author of an unknown word which of the known ones to write.
func Remedy(word string, known []string) string {
	for _, resembles := range []func(string) bool{
		func(k string) bool { return Within(2, word, k) },
		// Some part of a dotted name, such as useOpenLibs for health.lua.useOpenLibs.
		func(k string) bool {
			parts, wordParts := strings.Split(k, "."), strings.Split(word, ".")
			return Within(2, wordParts[len(wordParts)-1], parts[len(parts)-1]) || Within(1, word, parts[0])
		},
	} {
		for _, k := range known {
			if resembles(k) {
				return fmt.Sprintf("write %q", k)
			}
		}
	}
	return "use one of " + strings.Join(known, ", ")
}
