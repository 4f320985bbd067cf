package output

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// maxWidth fits the longest NAMESPACE/NAME and GROUP/KIND that Kubernetes allows.
const maxWidth = 320

// WriteTable aligns rows of one length, whose cells are already Safe or painted. No line ends in padding. A cell beyond
// maxWidth sticks out of its column, or every other row would be padded to its size.
func WriteTable(w io.Writer, rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if width := utf8.RuneCountInString(cell); width <= maxWidth {
				widths[i] = max(widths[i], width)
			}
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
		}
		fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
	}
}
