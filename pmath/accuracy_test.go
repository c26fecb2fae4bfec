package pmath_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var referenceFile = flag.String("reference", "testdata/reference.txt", "output of testdata/reference.py")

// A referenceRow says that name(x, y) is (high+low)·2^exponent.
type referenceRow struct {
	name            string
	x, y, high, low float64
	exponent        int
}

func parseRow(line string) (row referenceRow, err error) {
	name, numbers, _ := strings.Cut(line, " ")
	row.name = name
	if functions[name].binary {
		_, err = fmt.Sscan(numbers, &row.x, &row.y, &row.high, &row.low, &row.exponent)
	} else {
		_, err = fmt.Sscan(numbers, &row.x, &row.high, &row.low, &row.exponent)
	}
	return row, err
}

func (row referenceRow) errorInULP(got float64) float64 {
	ulpExponent := max(-53, -1074-row.exponent)
	switch {
	case functions[row.name].single:
		ulpExponent = max(-24, -149-row.exponent)
	case row.name == "lgamma" && row.x < 0: // the bound is absolute near the zeros
		ulpExponent = max(-53, -53-row.exponent)
	}
	return math.Abs(math.Ldexp(math.Ldexp(got, -row.exponent)-row.high-row.low, -ulpExponent))
}

func TestErrorAgainstMpmath(t *testing.T) {
	text, err := os.ReadFile(*referenceFile)
	if err != nil {
		t.Fatal(err)
	}
	worst := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		row, err := parseRow(line)
		f, known := functions[row.name]
		if err != nil || !known {
			t.Fatalf("%q: known function %t, error %v", line, known, err)
		}
		got := f.ours(row.x, row.y)
		ulps := row.errorInULP(got)
		if !(ulps <= f.maxULP) {
			t.Errorf("%s(%x, %x) = %x is off by %.2f ulp, want at most %g", row.name, row.x, row.y, got, ulps, f.maxULP)
		}
		worst[row.name] = max(worst[row.name], ulps)
	}
	if len(worst) != len(functions) {
		t.Errorf("the reference covers %d functions, want %d", len(worst), len(functions))
	}
	for _, name := range slices.Sorted(maps.Keys(worst)) {
		t.Logf("%s: %.2f ulp", name, worst[name])
	}
}
