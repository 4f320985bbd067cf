package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Silence goes before a script, to keep a second run from printing again.
const Silence = "print = function() end "

// tracer runs a marked script, and returns the lines that it reached as its message. The script may assign to any global.
const tracer = Silence + `reachedLines = {}
local function script(...) %s
end
local pairs, concat = pairs, table.concat
pcall(script)
local lines = {}
for line in pairs(reachedLines) do lines[#lines + 1] = line end
return {status = "Healthy", message = concat(lines, " ")}`

// Coverage keeps the lines of a script that no run has reached. It counts the lines that begin with a statement.
type Coverage struct {
	// Tracer is a script to run in place of the real one. Its message goes to Record.
	Tracer string
	// Lines is the number of lines that count.
	Lines  int
	missed map[int]bool
}

// NewCoverage returns nil for a script that does not compile.
func NewCoverage(text string) *Coverage {
	s, err := Load(text)
	if err != nil {
		return nil
	}
	lines := strings.Split(text, "\n")
	c := &Coverage{missed: map[int]bool{}}
	for _, n := range only[ast.Stmt](s.nodes) {
		if n.Line() > 0 && n.Line() <= len(lines) && startsStatement(lines[n.Line()-1]) {
			c.missed[n.Line()] = true
		}
	}
	// The parser knows no columns, so a mark may land within an expression. The syntax error then says which.
	for len(c.missed) > 0 {
		marked := slices.Clone(lines)
		for line := range c.missed {
			marked[line-1] = fmt.Sprintf(`reachedLines["%d"] = true; %s`, line, lines[line-1])
		}
		source := strings.Join(marked, "\n")
		_, err := parse.Parse(strings.NewReader(source), "")
		syntax, isBroken := errors.AsType[*parse.Error](err)
		if !isBroken {
			c.Tracer, c.Lines = fmt.Sprintf(tracer, source), len(c.missed)
			break
		}
		sorted := c.Missed()
		after, _ := slices.BinarySearch(sorted, syntax.Pos.Line+1)
		delete(c.missed, sorted[max(0, after-1)])
	}
	return c
}

// startsStatement is false for a line that begins by closing a block: a mark there would belong to that block.
func startsStatement(line string) bool {
	word := strings.TrimSpace(line)
	if end := strings.IndexAny(word, " \t(),;"); end >= 0 {
		word = word[:end]
	}
	return !slices.Contains([]string{"else", "elseif", "end", "until"}, word)
}

// Record takes the message of a run of the Tracer.
func (c *Coverage) Record(message string) {
	for word := range strings.FieldsSeq(message) {
		line, _ := strconv.Atoi(word)
		delete(c.missed, line)
	}
}

// Missed returns the lines that were not reached, in order.
func (c *Coverage) Missed() []int {
	return slices.Sorted(maps.Keys(c.missed))
}
