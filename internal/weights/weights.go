// Package weights reads a file of weights as people and spreadsheets save it: one
// column, or a label and a weight. Where a file can be read in two ways that give
// different odds, it names the line and the fix instead of guessing.
package weights

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Table holds at least one weight. All are finite, and none is negative.
type Table struct {
	Weights []float64
	Labels  []string // nil if the file has one column
}

// MaxBytes is the size of the largest file that ReadFile takes.
const MaxBytes = 64 << 20

// A row costs the CSV reader some 40 bytes for each separator in it.
const maxLineBytes = 64 << 10

// ReadFile reads a file, a pipe or a device.
func ReadFile(path string) (Table, error) {
	data, err := ReadLimited(path)
	if errors.Is(err, ErrTooLarge) {
		return Table{}, fmt.Errorf("%s: more than the limit of %d MiB; pass a larger table to dist.NewDiscrete in Go", path, MaxBytes>>20)
	} else if err != nil {
		return Table{}, err
	}
	table, err := parse(data)
	if at, ok := errors.AsType[*lineError](err); ok {
		return Table{}, fmt.Errorf("%s:%d: %s", path, at.line, at.message)
	} else if err != nil {
		return Table{}, fmt.Errorf("%s: %w", path, err)
	}
	return table, nil
}

// ErrTooLarge reports a file of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("more than %d MiB", MaxBytes>>20)

// ReadLimited is os.ReadFile for up to MaxBytes.
func ReadLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	if info, err := file.Stat(); err == nil && info.Size() > MaxBytes {
		return nil, ErrTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	return data, err
}

func parse(data []byte) (Table, error) {
	text, err := decode(data)
	if err != nil {
		return Table{}, err
	}
	separator, err := separatorOf(text)
	if err != nil {
		return Table{}, err
	}
	var b builder
	for r, err := range rows(text, separator) {
		if err == nil {
			err = b.add(r)
		}
		if err != nil {
			return Table{}, err
		}
	}
	return b.finish()
}

// decode returns UTF-8 whose lines end in LF.
func decode(data []byte) (string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", err
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")
	number := 0
	for line := range strings.Lines(text) {
		if number++; strings.ContainsRune(line, utf8.RuneError) || strings.ContainsRune(line, 0) {
			return "", errorAt(number, "%s is not UTF-8, nor UTF-16 with a byte order mark; save the file as CSV in UTF-8", quote(line))
		}
		if len(line) > maxLineBytes {
			return "", errorAt(number, "the line is longer than %d KiB; put each weight on a line of its own", maxLineBytes>>10)
		}
	}
	return text, nil
}

type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %s", e.line, e.message) }

func errorAt(line int, format string, shown ...any) error {
	return &lineError{line, fmt.Sprintf(format, shown...)}
}

// quote shows the start of a value in a message.
func quote(value string) string { return fmt.Sprintf("%.40q", strings.TrimSpace(value)) }
