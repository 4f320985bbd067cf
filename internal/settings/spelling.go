package settings

import (
	"fmt"
	"strings"

	"argocd-health/internal/keys"
)

// spellingRemedy tells the author of an unknown word which of the known ones to write.
func spellingRemedy(word string, known []string) string {
	for _, resembles := range []func(string) bool{
		func(k string) bool { return keys.Resembles(2, word, k) },
		// Some part of a dotted name, such as useOpenLibs for health.lua.useOpenLibs.
		func(k string) bool {
			parts, wordParts := strings.Split(k, "."), strings.Split(word, ".")
			return keys.Resembles(2, wordParts[len(wordParts)-1], parts[len(parts)-1]) || keys.Resembles(1, word, parts[0])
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
