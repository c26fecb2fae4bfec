package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/parand-go/parand/internal/number"
	"github.com/parand-go/parand/internal/weights"
)

func (a *arguments) floats(name string) []float64 {
	if path, inFile := strings.CutPrefix(a.values[name], "@"); inFile && name == "weights" {
		if a.table.Weights == nil {
			var err error
			a.table, err = weights.ReadFile(path)
			a.err = cmp.Or(a.err, err)
		}
		return a.table.Weights
	}
	return list(a, name, "a number", func(text string) (float64, bool) {
		x, err := strconv.ParseFloat(text, 64)
		return x, err == nil
	})
}

func (a *arguments) counts(name string) []int64 {
	return list(a, name, "a whole number below 2^63", func(text string) (int64, bool) {
		n, err := number.ParseInteger(text)
		if err != nil {
			return 0, false
		}
		return n.Int64(), n.IsInt64()
	})
}

// list reads items that are separated by commas, or with @FILE those of a file. That has one on each
// line, since a comma there could be a decimal one; only the matrix cov may have its rows.
func list[T any](a *arguments, name, allowed string, parse func(string) (T, bool)) (items []T) {
	path, inFile := strings.CutPrefix(a.values[name], "@")
	line := 0
	add := func(text string) {
		item, ok := parse(strings.TrimSpace(text))
		if items = append(items, item); !ok && a.err == nil {
			var where string
			if inFile {
				where = fmt.Sprintf(" at %s:%d", path, line)
			}
			a.err = fmt.Errorf("%s: %s[%d] = %.40q%s, want %s", a.distribution, name, len(items)-1, text, where, allowed)
		}
	}
	if !inFile {
		for text := range strings.SplitSeq(a.values[name], ",") {
			add(text)
		}
		return items
	}
	isBreak := func(r rune) bool { return name == "cov" && (r == ',' || unicode.IsSpace(r)) }
	for row := range strings.Lines(a.file(name, path)) {
		line++
		for text := range strings.FieldsFuncSeq(strings.TrimSpace(row), isBreak) {
			add(text)
		}
	}
	return items
}

func (a *arguments) file(name, path string) string {
	if text, isRead := a.files[path]; isRead {
		return text
	}
	text, err := weights.ReadLimited(path)
	if errors.Is(err, weights.ErrTooLarge) {
		err = fmt.Errorf("%s has %w", path, err)
	}
	a.files[path] = strings.TrimPrefix(string(text), "\ufeff")
	if err != nil {
		a.err = cmp.Or(a.err, fmt.Errorf("%s: %s: %w", a.distribution, name, err))
	}
	return a.files[path]
}
