package catalog

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/parand-go/parand/internal/number"
)

func (a *arguments) floats(name string) []float64 {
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
	add := func(text string, line int) bool {
		item, ok := parse(strings.TrimSpace(text))
		if items = append(items, item); !ok {
			var where string
			if inFile {
				where = fmt.Sprintf(" at %s:%d", path, line)
			}
			a.err = cmp.Or(a.err, fmt.Errorf("%s: %s[%d] = %q%s, want %s", a.distribution, name, len(items)-1, text[:min(len(text), 40)], where, allowed))
		}
		return ok
	}
	if !inFile {
		for text := range strings.SplitSeq(a.values[name], ",") {
			add(text, 0)
		}
		return items
	}
	file, err := os.Open(path)
	if err == nil {
		defer file.Close() //nolint:errcheck // only read
		lines := bufio.NewScanner(file)
		lines.Buffer(nil, 1<<20)
		for line := 1; lines.Scan(); line++ {
			isBreak := func(r rune) bool { return name == "cov" && strings.ContainsRune(", \t", r) }
			for text := range strings.FieldsFuncSeq(strings.TrimSpace(lines.Text()), isBreak) {
				if !add(text, line) {
					return items
				}
			}
		}
		err = lines.Err()
	}
	if err != nil {
		a.err = cmp.Or(a.err, fmt.Errorf("%s: %s: %w", a.distribution, name, err))
	}
	return items
}
