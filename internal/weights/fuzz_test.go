package weights

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse checks that a table is valid, that an error names a line of the file, and that
// neither depends on the encoding or the line ends.
func FuzzParse(f *testing.F) {
	for _, c := range accepted {
		for _, text := range c.files {
			f.Add(text)
		}
	}
	for text := range refused {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := parse([]byte(text))
		lines := 1 + strings.Count(text, "\n") + strings.Count(text, "\r")
		if at, ok := errors.AsType[*lineError](err); ok && (at.line < 1 || at.line > lines) {
			t.Errorf("%d lines, but the error is %v", lines, err)
		}
		if err == nil && (len(table.Weights) == 0 || table.Labels != nil && len(table.Labels) != len(table.Weights)) {
			t.Errorf("%d weights and %d labels", len(table.Weights), len(table.Labels))
		}
		for _, weight := range table.Weights {
			if math.Signbit(weight) || !(weight <= math.MaxFloat64) {
				t.Errorf("weight %v", weight)
			}
		}
		if utf8.ValidString(text) && !strings.ContainsAny(text, "\r\ufeff") {
			other, otherErr := parse([]byte(inUTF16(binary.LittleEndian, strings.ReplaceAll(text, "\n", "\r\n"))))
			if !reflect.DeepEqual(table, other) || fmt.Sprint(err) != fmt.Sprint(otherErr) {
				t.Errorf("%v, %v, but as Windows saves it %v, %v", table, err, other, otherErr)
			}
		}
	})
}

// FuzzWrittenTable checks that what encoding/csv writes is read as it was, or refused.
func FuzzWrittenTable(f *testing.F) {
	for style := range uint8(12) {
		f.Add("red", `a "b", c; d`, "3", 0.5, 1234.5, 7.0, style)
		f.Add("1", "2", "3", 5.0, 25.0, 125.0, style)
	}
	f.Fuzz(func(t *testing.T, a, b, c string, x, y, z float64, style uint8) {
		if a == "0" && b == "0" || b == "0" && c == "0" {
			t.Skip("two lines in a row that start with \"0,\" are decimals by rule")
		}
		want := Table{[]float64{x, y, z}, []string{a, b, c}}
		var file bytes.Buffer
		writer := csv.NewWriter(&file)
		writer.Comma = rune(",;\t"[style%3])
		var records [][]string
		if style/3%2 == 1 {
			records = append(records, []string{"label", "weight"})
		}
		for i, label := range want.Labels {
			if label == "" || label != strings.TrimSpace(label) || strings.HasPrefix(label, "\ufeff") {
				t.Skip("labels are trimmed")
			}
			weight := strconv.FormatFloat(want.Weights[i], 'g', -1, 64)
			if style/6%2 == 1 {
				weight = strings.Replace(weight, ".", ",", 1)
			}
			records = append(records, []string{label, weight})
		}
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		if got, err := parse(file.Bytes()); err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%q is read as %#v", &file, got)
		}
	})
}
