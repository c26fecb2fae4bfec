// Package output writes generated values as text, CSV, TSV, raw bytes or NumPy files,
// in constant memory.
package output

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/suggest"
)

// A Format is a way to write values.
type Format string

// The formats.
const (
	Text Format = "text"
	CSV  Format = "csv"
	TSV  Format = "tsv"
	Raw  Format = "raw"
	NPY  Format = "npy"
)

// Formats lists every format.
var Formats = []Format{Text, CSV, TSV, Raw, NPY}

// FormatNames returns Formats as strings.
func FormatNames() (names []string) {
	for _, f := range Formats {
		names = append(names, string(f))
	}
	return names
}

// foreignExtensions promise a format that plain text is not: tables, arrays, documents, archives and media.
var foreignExtensions = strings.Fields(`
	parquet pq arrow feather ipc orc avro xls xlsx xlsm xlsb ods db sqlite sqlite3 duckdb dta sav sas7bdat
	npz h5 hdf hdf5 nc mat fits zarr pkl pickle pt pth safetensors rds rda rdata jld2 mtx
	json jsonl ndjson xml yaml yml toml html htm pdf doc docx
	gz tgz bz2 xz zst lz4 br zip 7z rar tar
	png svg jpg jpeg gif bmp tif tiff wav`)

// FormatOf returns the format that a file's extension promises, or an error if it is none of ours.
func FormatOf(path string) (Format, error) {
	switch extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")); {
	case slices.Contains(Formats, Format(extension)):
		return Format(extension), nil
	case extension == "bin":
		return Raw, nil
	case slices.Contains(foreignExtensions, extension):
		return "", fmt.Errorf("-o = %q, but parand does not write .%s files; end the name in .txt, .csv, .tsv, .raw or .npy, or give --format to keep it", path, extension)
	}
	return Text, nil
}

// hasCells reports whether the format is one for spreadsheets.
func (f Format) hasCells() bool { return f == CSV || f == TSV }

// A Layout says what to write: Points points of Dims values each.
type Layout struct {
	Format  Format
	Type    dtype.Type
	Points  uint64
	Endless bool // the reader decides when to stop, so Points is only a limit
	Dims    uint64
	Matrix  bool // an array has two axes, even if Dims is 1
	Header  bool // CSV or TSV names its columns
	Threads int

	labels       []string
	longestLabel int
}

// Check reports what the format cannot hold.
func (l Layout) Check() error {
	switch {
	case !slices.Contains(Formats, l.Format):
		return fmt.Errorf("--format = %q%s", l.Format, suggest.Hint(string(l.Format), FormatNames()))
	case l.Header && !l.Format.hasCells():
		return fmt.Errorf("--header needs --format csv or tsv, not %s", l.Format)
	case l.Type.Brain && l.Format == NPY:
		return errors.New("NumPy has no bf16, so an npy file cannot hold it; use --format raw")
	case l.Endless && l.Format == NPY:
		return errors.New("an npy file starts with its length, so it cannot hold -n inf; use --format raw")
	}
	return nil
}

func (l Layout) preamble() []byte {
	switch {
	case l.Format == NPY:
		return l.npyHeader()
	case !l.Header:
		return nil
	case l.Dims == 1:
		return []byte("value\n")
	}
	var names []byte
	for column := range l.Dims {
		names = fmt.Appendf(names, "x%d%c", column+1, l.separatorAfter(column))
	}
	return names
}

// npyHeader follows version 1.0 of numpy.lib.format.
func (l Layout) npyHeader() []byte {
	const magic, lengthBytes, alignment = "\x93NUMPY\x01\x00", 2, 64
	order, shape := '<', fmt.Sprintf("(%d,)", l.Points)
	if l.Type.Size == 1 {
		order = '|'
	}
	if l.Matrix {
		shape = fmt.Sprintf("(%d, %d)", l.Points, l.Dims)
	}
	text := fmt.Sprintf("{'descr': '%c%c%d', 'fortran_order': False, 'shape': %s, }", order, l.Type.Kind, l.Type.Size, shape)
	text += strings.Repeat(" ", alignment-1-(len(magic)+lengthBytes+len(text))%alignment) + "\n"
	return append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(text))), text...)
}

func (l Layout) separatorAfter(column uint64) byte {
	switch {
	case column == l.Dims-1:
		return '\n'
	case l.Format == CSV:
		return ','
	case l.Format == TSV:
		return '\t'
	}
	return ' '
}

// appendText formats values, of which the first is number index of a run of points.
// A float gets the fewest digits that read back exactly in its own precision, or
// in that of a float32 if it has less.
func (l Layout) appendText(text []byte, values dtype.Values, index uint64) []byte {
	column := index % l.Dims
	for i := range values.Len() {
		switch kind := values.Kind; {
		case l.labels != nil:
			text = append(text, l.labels[values.Uint(i)]...)
		case kind == dtype.Float:
			text = strconv.AppendFloat(text, values.Float(i), 'g', -1, max(32, 8*values.Size))
		case kind == dtype.Signed:
			text = strconv.AppendInt(text, values.Int(i), 10)
		case kind == dtype.Unsigned:
			text = strconv.AppendUint(text, values.Uint(i), 10)
		}
		text = append(text, l.separatorAfter(column))
		if column++; column == l.Dims {
			column = 0
		}
	}
	return text
}
