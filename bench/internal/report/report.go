// Package report prints the benchmarks' results as Markdown tables.
package report

import (
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"
)

// Must ends the program on an error: a benchmark has no way to go on.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A Table is a header and rows of cells.
type Table [][]string

// Add appends a row.
func (t *Table) Add(cells ...string) { *t = append(*t, cells) }

// Print prints the table under a title, if it has more than a header.
func (t Table) Print(title string) {
	if len(t) < 2 {
		return
	}
	text := fmt.Sprintf("\n%s\n\n", title)
	for i, row := range t {
		text += "| " + strings.Join(row, "\t| ") + "\t|\n"
		if i == 0 {
			text += strings.Repeat("|---\t", len(row)) + "|\n"
		}
	}
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 1, ' ', 0)
	Must(w.Write([]byte(text)))
	Check(w.Flush())
}

// Number formats a measurement with three digits, or nothing for a missing one.
func Number(x float64) string {
	switch {
	case x == 0:
		return ""
	case x >= 1000:
		return fmt.Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
}
