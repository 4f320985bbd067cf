package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

type figure struct {
	name  string
	value float64
}

// figures are the results of one turn.
type figures []figure

// print takes the turns of each side. It shows every turn's figure, and the ratio of the medians.
func (b bench) print(title string, results [][]figures) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	header := []string{title}
	for _, side := range b.sides {
		header = append(header, side.name)
	}
	if len(b.sides) == 2 {
		header = append(header, "patched / stock")
	}
	fmt.Fprintln(table, strings.ToUpper(strings.Join(header, "\t")))
	for _, row := range results[0][0] {
		cells := []string{row.name}
		for _, turns := range results {
			cells = append(cells, strings.Trim(fmt.Sprintf("%.2f", valuesOf(turns, row.name)), "[]"))
		}
		if len(b.sides) == 2 {
			cells = append(cells, fmt.Sprintf("%.2f", median(valuesOf(results[1], row.name))/median(valuesOf(results[0], row.name))))
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

func valuesOf(turns []figures, name string) (values []float64) {
	for _, f := range slices.Concat(turns...) {
		if f.name == name {
			values = append(values, f.value)
		}
	}
	return values
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
