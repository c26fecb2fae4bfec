package listfile

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

// FuzzParse checks that a table is valid, that an error names a line of the file, and that
// neither depends on the line ends.
func FuzzParse(f *testing.F) {
	for _, c := range accepted {
		for _, text := range c.files {
			f.Add(text)
		}
	}
	for _, files := range refused {
		for text := range files {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spec := range []Spec{weights, mean, counts, cov} {
			table, err := parseNPY([]byte(text), spec)
			if err != nil {
				table, err = parseText([]byte(text), spec)
				other, otherErr := parseText([]byte(strings.ReplaceAll(text, "\n", "\r\n")), spec)
				if !strings.Contains(text, "\r") && (!reflect.DeepEqual(table, other) || fmt.Sprint(err) != fmt.Sprint(otherErr)) {
					t.Errorf("%v, %v, but as Windows saves it %v, %v", table, err, other, otherErr)
				}
			}
			var line int
			if n, _ := fmt.Sscanf(fmt.Sprint(err), "line %d:", &line); n == 1 && (line < 1 || line > 1+strings.Count(text, "\n")+strings.Count(text, "\r")) {
				t.Errorf("the file lacks the line of %v", err)
			}
			if err == nil && (len(table.Values) == 0 || len(table.Values) > spec.Most || table.Labels != nil && len(table.Labels) != len(table.Values)) {
				t.Errorf("%s: %d values and %d labels", spec.Name, len(table.Values), len(table.Labels))
			}
			for _, value := range table.Values {
				if spec.Weights && value < 0 || !(math.Abs(value) <= math.MaxFloat64) {
					t.Errorf("%s has %v", spec.Name, value)
				}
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
		want := Table{Values: []float64{x, y, z}, Labels: []string{a, b, c}}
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
			weight := strconv.FormatFloat(want.Values[i], 'g', -1, 64)
			if style/6%2 == 1 {
				weight = strings.Replace(weight, ".", ",", 1)
			}
			records = append(records, []string{label, weight})
		}
		if err := writer.WriteAll(records); err != nil {
			t.Fatal(err)
		}
		if got, err := parseText(file.Bytes(), weights); err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%q is read as %#v", &file, got)
		}
	})
}
