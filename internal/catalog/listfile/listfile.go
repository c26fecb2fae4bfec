// Package listfile reads a list or a matrix from text, as people and programs save it, or from a NumPy
// file. Where a file can be read in two ways, it names the line and the cause instead of guessing.
package listfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxValues is the most values in a file, and also the most lines.
const MaxValues, maxBytes, maxLineBytes = 1 << 25, 256 << 20, 8 << 20

// A Spec says what a file must hold. The parameter's Name picks its column in a header.
type Spec struct {
	Name                    string
	Most                    int // values
	Weights, Counts, Matrix bool
	Whole                   bool // as counts are too
}

func (s Spec) isWhole() bool { return s.Whole || s.Counts }

// A Table holds finite values, those of a matrix row after row.
type Table struct {
	Values []float64
	Digits []string // of each whole number, which a float64 may round
	Labels []string // nil if the rows have none
}

// Read reads a file, a pipe or a device.
func Read(file *os.File, spec Spec) (t Table, err error) {
	var data bytes.Buffer
	info, err := file.Stat()
	if err == nil && info.Size() <= maxBytes {
		data.Grow(int(info.Size()) + bytes.MinRead)
		_, err = data.ReadFrom(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	}
	switch {
	case err != nil:
		return t, err
	case max(info.Size(), int64(data.Len())) > maxBytes:
		return t, fmt.Errorf("more than the limit of %d MiB", maxBytes>>20)
	case bytes.HasPrefix(data.Bytes(), []byte("\x93NUMPY")):
		return parseNPY(data.Bytes(), spec)
	}
	return parseText(data.Bytes(), spec)
}

// add returns what is wrong with a value, if anything.
func (t *Table) add(value float64, digits string, spec Spec) (fault string) {
	switch {
	case len(t.Values) == spec.Most:
		return fmt.Sprintf("is past the limit of %d values", spec.Most)
	case math.IsNaN(value) || math.IsInf(value, 0):
		return "is not finite"
	case value < 0 && (spec.Weights || spec.Counts):
		return "is negative; write 0 for what is never drawn"
	case spec.isWhole() && value != math.Trunc(value):
		return "is not a whole number"
	case spec.isWhole():
		t.Digits = append(t.Digits, digits)
	}
	t.Values = append(t.Values, value)
	return ""
}

var npyHeader = regexp.MustCompile(`(?s)^.{1,12}\{'descr': '[<|](f[48]|[iu][1248])', 'fortran_order': (True|False), 'shape': \((\d{1,9}),(?: (\d{1,9}))?\), \} *\n`)

func parseNPY(data []byte, spec Spec) (t Table, err error) {
	header := npyHeader.FindSubmatch(data)
	if header == nil {
		return t, errors.New("want an array of one or two axes, of little-endian float32, float64 or integers")
	}
	rows, _ := strconv.Atoi(string(header[3]))
	columns, _ := strconv.Atoi(cmp.Or(string(header[4]), "1"))
	kind, size, count := header[1][0], int(header[1][1]-'0'), int64(rows)*int64(columns)
	if data = data[len(header[0]):]; count < 1 || count > int64(spec.Most) || !spec.Matrix && min(rows, columns) > 1 {
		return t, fmt.Errorf("the array is %d by %d, want 1 to %d values, and one axis for a list", rows, columns, spec.Most)
	} else if len(data) != int(count)*size {
		return t, fmt.Errorf("the array has %d bytes, but its shape needs %d", len(data), int(count)*size)
	}
	for i := range int(count) {
		at, word, unused := i, [8]byte{}, 64-8*size
		if string(header[2]) == "True" {
			at = i%columns*rows + i/columns
		}
		copy(word[:size], data[at*size:])
		bits := binary.LittleEndian.Uint64(word[:])
		value, digits := float64(bits), ""
		switch {
		case kind == 'i':
			value = float64(int64(bits<<unused) >> unused)
		case kind == 'f' && size == 4:
			value = float64(math.Float32frombits(uint32(bits)))
		case kind == 'f':
			value = math.Float64frombits(bits)
		}
		if spec.isWhole() {
			digits = map[byte]string{'u': fmt.Sprint(bits), 'i': fmt.Sprint(int64(bits<<unused) >> unused), 'f': fmt.Sprint(value)}[kind]
		}
		if fault := t.add(value, digits, spec); fault != "" {
			return t, fmt.Errorf("element %d: %v %s", i, value, fault)
		}
	}
	return t, nil
}
