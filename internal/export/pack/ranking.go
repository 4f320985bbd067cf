package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"argocd-health/util/lua/healthmatch"
)

type terms = []healthmatch.Term

// form is one reading of a key, as healthmatch has it. Its place in the ranking does not depend on the kind that it
// matches, so the forms of all keys can be sorted in advance, and the first that matches wins.
type form struct {
	key string
	// pattern is Lua's, for group/Kind.
	pattern string
	// group and kind are its two sides. They are empty if it is unranked, as where a ? or a class stands for the slash.
	group, kind terms
	// ofKey counts the ranked forms of its key.
	ofKey int
}

// rankedForms returns the forms of keys, best first. healthmatch.Expand must accept each key.
func rankedForms(keys []string) []form {
	var ranked, unranked []form
	for _, key := range keys {
		var forms, crossing []form
		add := func(group, kind terms, pattern string) {
			forms = append(forms, form{key: key, pattern: pattern, group: group, kind: kind})
		}
		expansions, _ := healthmatch.Expand(key)
		for _, p := range expansions {
			if slash := slices.IndexFunc(p, func(t healthmatch.Term) bool { return t.String() == "/" }); slash >= 0 {
				add(p[:slash], p[slash+1:], luaPattern(p, false))
				continue
			}
			for i, t := range p {
				if t.IsStar() {
					add(p[:i+1], p[i:], luaPattern(p[:i+1], false)+"/"+luaPattern(p[i:], false))
				}
			}
			add(nil, p, luaPattern(p, false))
			crossing = append(crossing, form{key: key, pattern: luaPattern(p, true)})
		}
		for _, list := range [][]form{forms, crossing} {
			for i := range list {
				list[i].ofKey = len(forms)
			}
		}
		ranked, unranked = append(ranked, forms...), append(unranked, crossing...)
	}
	slices.SortStableFunc(ranked, compareForms)
	slices.SortStableFunc(unranked, compareForms)
	return append(ranked, unranked...)
}

func compareForms(a, b form) int {
	return cmp.Or(
		healthmatch.CompareSpecificity(a.kind, b.kind),
		healthmatch.CompareSpecificity(a.group, b.group),
		cmp.Compare(a.ofKey, b.ofKey),
		cmp.Compare(a.key, b.key),
	)
}

func isLiteral(t healthmatch.Term) bool {
	return len([]rune(t.String())) == 1 && (!t.Accepts('a') || !t.Accepts('b'))
}

// luaPattern keeps to ASCII, as groups and kinds do.
func luaPattern(p terms, crossesSlash bool) string {
	anyChar := "[^/]"
	if crossesSlash {
		anyChar = "."
	}
	var pattern strings.Builder
	for _, t := range p {
		switch {
		case t.IsStar():
			pattern.WriteString(anyChar + "*")
		case isLiteral(t):
			pattern.WriteString(escape(t.String()))
		case t.String() == "?":
			pattern.WriteString(anyChar)
		default:
			// The space keeps the set from being empty.
			pattern.WriteString("[ ")
			for char := '!'; char <= '~'; char++ {
				if t.Accepts(char) && (crossesSlash || char != '/') {
					pattern.WriteString(escape(string(char)))
				}
			}
			pattern.WriteString("]")
		}
	}
	return pattern.String()
}

func escape(char string) string {
	if strings.ContainsAny(char, "^$()%.[]*+-?") {
		return "%" + char
	}
	return char
}

// quote writes a Lua string. Go's escapes are not Lua's.
func quote(text string) string {
	var quoted strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b >= unicode.MaxASCII || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\%03d`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	return `"` + quoted.String() + `"`
}
