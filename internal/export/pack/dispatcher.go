package pack

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

//go:embed dispatch.lua
var dispatchLua string

// ruleStart is the line before each script in a dispatcher.
var ruleStart = regexp.MustCompile(`(?m)^\{key = ("[^"]*"), sum = "(\w+)", (?:run = function\(\)|useOpenLibs = (true|false), text = \[(=+)\[)\n`)

// rule is one script in a dispatcher.
type rule struct {
	healthmatch.Override
	// isBuiltin is false for the user's.
	isBuiltin bool
	edited    bool
}

func (r rule) sum() string {
	return sum(strconv.FormatBool(r.UseOpenLibs) + r.Script)
}

// ruleEnd takes the equals signs of a long string, and none for a function.
func ruleEnd(quotedKey, level string) string {
	if level == "" {
		return "\nend}, -- " + quotedKey + "\n"
	}
	return "\n]" + level + "]},\n"
}

// dispatchers returns for each of the keys a script that runs the rule that wins among them. The user's scripts are
// strings in it, so that none can break another. They are all the same, unless one needs to know its key.
func dispatchers(keys []string, rules map[string]rule) map[string]string {
	var text strings.Builder
	text.WriteString("-- You may edit each rule's script here, or give its key a new one. Then export the pack again.\nlocal rules = {\n")
	var usersKeys, builtinKeys []string
	asksForNext := false
	for _, key := range keys {
		r, start, level := rules[key], "run = function()", ""
		if r.isBuiltin {
			builtinKeys = append(builtinKeys, key)
		} else {
			for level = "=="; strings.Contains(r.Script, "]"+level+"]"); {
				level += "="
			}
			start = fmt.Sprintf("useOpenLibs = %t, text = [%s[", r.UseOpenLibs, level)
			usersKeys, asksForNext = append(usersKeys, key), asksForNext || healthvm.NamesNextHealth(r.Script)
		}
		fmt.Fprintf(&text, "{key = %s, sum = %q, %s\n%s%s", quote(key), r.sum(), start, r.Script, ruleEnd(quote(key), level))
	}
	text.WriteString("}\nlocal ranking = {\n")
	for _, f := range slices.Concat(rankedForms(usersKeys), rankedForms(builtinKeys)) {
		fmt.Fprintf(&text, "  {%s, %d},\n", quote("^"+f.pattern+"$"), slices.Index(keys, f.key)+1)
	}

	scripts := map[string]string{}
	for i, key := range keys {
		own := "nil"
		if asksForNext && rules[key].isBuiltin {
			own = "0" // These keys can then share one copy.
		} else if asksForNext {
			own = strconv.Itoa(i + 1)
		}
		script := text.String() + "}\nlocal own = " + own + "\n" + dispatchLua
		_, frame := splitDispatcher(script)
		scripts[key] = newMark(roleDispatcher, keys, frame) + script
	}
	return scripts
}

// splitDispatcher returns the rules by their quoted keys, and the text around them.
func splitDispatcher(text string) (rules map[string]rule, frame string) {
	rules = map[string]rule{}
	var around strings.Builder
	for {
		start := ruleStart.FindStringSubmatch(text)
		if start == nil {
			return rules, around.String() + text
		}
		key, written, useOpenLibs, level := start[1], start[2], start[3], start[4]
		before, rest, _ := strings.Cut(text, start[0])
		r := rule{isBuiltin: level == "", UseOpenLibs: useOpenLibs != "false"}
		r.Script, text, _ = strings.Cut(rest, ruleEnd(key, level))
		r.edited = r.sum() != written
		rules[key] = r
		around.WriteString(before + key)
	}
}
