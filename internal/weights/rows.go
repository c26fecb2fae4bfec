package weights

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
)

// A row is a record that is not empty.
type row struct {
	line     int
	source   string
	cells    []string // without the empty ones at either end; valid until the next row
	column   int      // of cells[0]
	fields   int      // with the empty ones
	afterGap bool     // an empty row comes before it
}

func (r row) last() string { return r.cells[len(r.cells)-1] }

func rows(text string, separator rune) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t' // it would swallow empty cells
		for nextLine := 1; ; {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			r := row{source: strings.Trim(text[start:reader.InputOffset()], "\n"), fields: len(cells)}
			if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
				err = errorAt(malformed.StartLine, `%s has a quote that is unclosed or out of place; write a label with a quote in it as "5"" nail"`, quote(r.source))
			}
			if err != nil {
				yield(row{}, err)
				return
			}
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			for len(cells) > 0 && cells[0] == "" {
				cells, r.column = cells[1:], r.column+1
			}
			for len(cells) > 0 && cells[len(cells)-1] == "" {
				cells = cells[:len(cells)-1]
			}
			if r.source == `""` { // how CSV writers tell a missing value from an empty row
				cells, r.column = []string{""}, 0
			}
			if len(cells) == 0 {
				continue
			}
			r.line, _ = reader.FieldPos(0)
			r.cells, r.afterGap = cells, r.line > nextLine
			nextLine = r.line + 1 + strings.Count(r.source, "\n")
			if !yield(r, nil) {
				return
			}
		}
	}
}
