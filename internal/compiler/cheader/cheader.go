// Package cheader writes the header for C and C++ code. Its API is in api.h.tmpl, and
// the rest is translated from the Go.
package cheader

//go:generate go run ../../tools/genheader

import (
	"bufio"
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/internal/sequence/sobol"
)

// generated lacks the large tables, which this program has anyway.
//
//go:embed generated.h
var generated string

// continued puts a row of a table on a line of its own, within a macro.
const continued = "\\\n%s"

// Write writes the header.
func Write(w io.Writer) error {
	_, text, _ := strings.Cut(generated, "\n\n") // the mark of a generated file
	var sets []string
	for number := range uint64(prng.MTGPSets) {
		s, _ := prng.BuiltinMTGPSet(number)
		sets = append(sets, fmt.Sprintf("{%d,%d,%d,%s,%s}", s.Pos, s.Shift1, s.Shift2, array(s.Recursion[:], "%#x"), array(s.Tempering[:], "%#x")))
	}
	singles := func(table [][4]float32) string {
		var rows []string
		for _, row := range table {
			rows = append(rows, array(row[:], "%xf"))
		}
		return array(rows, continued)
	}
	var normal64 []string
	for _, row := range tables.Normal64 {
		normal64 = append(normal64, array(row[:], "%x"))
	}
	buffered := bufio.NewWriter(w)
	_, _ = strings.NewReplacer( // Flush has the error
		"$Normal32", singles(tables.Normal32[:]), "$Exponential32", singles(tables.Exponential32[:]), "$Normal64", array(normal64, continued),
		"$MTGPSets", list(sets, "\n%s"), "$JoeKuo", list(sobol.JoeKuoTable, "%d"),
	).WriteString(buffered, text)
	return buffered.Flush()
}

// array is list for a Go array, which is a struct in C.
func array[T any](values []T, format string) string { return "{" + list(values, format) + "}" }

func list[T any](values []T, format string) string {
	text := []byte{'{'}
	for i, value := range values {
		if text = fmt.Appendf(text, format+",", value); i%40 == 39 && !strings.Contains(format, "\n") {
			text = append(text, '\n')
		}
	}
	return string(append(text[:len(text)-1], '}'))
}
