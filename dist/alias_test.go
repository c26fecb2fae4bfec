package dist

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// shares counts the inputs for which pick gives each column, modulo 2^64.
func shares(table aliasTable) []uint64 {
	counts := make([]uint64, len(table.entries))
	perColumn := math.MaxUint64/uint64(len(counts)) + 1
	for column := range counts {
		input := func(i uint64) uint64 { return (i*uint64(len(counts)) + uint64(column)) ^ 1<<63 }
		own := firstWhere(perColumn, func(i uint64) bool { return table.pick(input(i)) != uint32(column) })
		counts[column] += own
		counts[table.pick(input(perColumn-1))] += perColumn - own
	}
	return counts
}

func TestAliasTableIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		positive := rapid.SliceOfN(rapid.Float64Range(1e-12, 1), 1, 40).Draw(t, "weights")
		for i := 1; i < len(positive)-1; i++ {
			if rapid.Bool().Draw(t, "zero") {
				positive[i] = 0
			}
		}
		before := rapid.IntRange(0, 3).Draw(t, "zeros before")
		weights := slices.Concat(make([]float64, before), positive, make([]float64, 2))
		table, first, last := newAliasTable(weights)

		want := make([]uint64, len(weights)+len(table.entries))
		shareOut(want, weights)
		if got := shares(table); first != before || last != before+len(positive)-1 || !slices.Equal(got, want[first:][:len(got)]) {
			t.Fatalf("columns %d to %d have %v, want %v", first, last, got, want)
		}
		if !slices.Equal(table.units(), shares(table)) {
			t.Fatalf("the table counts %v, want %v", table.units(), shares(table))
		}
		if len(positive) == 1 && (table.pick(1) != 0 || table.pick(1<<63|1) != 0) {
			t.Fatal("the only column is not always picked")
		}
	})
}

var weightCount = flag.Int("weights", 3_000_001, "the length of the large table of weights")

// Weight i is i mod 3, so the probabilities are known, and every third is zero.
func TestLargeTableOfWeights(t *testing.T) {
	weights, sum := make([]float64, *weightCount), 0.0
	for i := range weights {
		weights[i] = float64(i % 3)
		sum += weights[i]
	}
	d := must(NewDiscrete[int](weights))
	for column, units := range d.table.table.units() {
		want := 0.0
		if i := column + int(d.table.first); i < len(weights) {
			want = weights[i] / sum * 0x1p64
		}
		// The first of the heaviest takes up the rounding of the sum.
		if miss := math.Abs(float64(units) - want); want == 0 && units != 0 || miss > 1e-15*want+1 && (column != 1 || miss > 0x1p13) {
			t.Fatalf("column %d has %d of 2^64, want %.1f", column, units, want)
		}
	}
	var upper float64
	values := draw(d, 1<<20)
	for _, i := range values {
		if i >= len(weights) || weights[i] == 0 {
			t.Fatalf("index %d was drawn", i)
		}
		if i >= len(weights)/2 {
			upper++
		}
	}
	if share := upper / float64(len(values)); math.Abs(share-0.5) > 4.5*0.5/1024 {
		t.Errorf("the upper half has a share of %g", share)
	}
}

// The least input of a column is the one that a comparison could get wrong.
func TestZeroWeightIsNeverDrawn(t *testing.T) {
	weights := []float64{1, 0, 0, 5, 0, 9, 0}
	d := must(NewDiscrete[int](weights))
	for _, top := range []uint64{0, 1 << 63, 1<<63 - 8, math.MaxUint64 - 7} {
		for column := range uint64(8) {
			if i, j := valueOf(d, top|column), valueOf(d.Inverse(), top|column); weights[i] == 0 || weights[j] == 0 {
				t.Errorf("input %#x gives %d, and %d by the inverse", top|column, i, j)
			}
		}
	}
}

// That is 10 hits in 1e10, of which a float32 uniform would give none or 600.
func TestBernoulliResolvesTinyChances(t *testing.T) {
	for _, p := range []float64{0x1p-64, 1e-18, 1e-9, 0.3, 1 - 0x1p-53} {
		d := must(NewBernoulli[int](p))
		hits := -firstWhere(math.MaxUint64, func(w uint64) bool { return valueOf(d, w) == 1 })
		if math.Abs(float64(hits)-p*0x1p64) > 0.5 {
			t.Errorf("p = %g: %d inputs give 1, want %.1f", p, hits, p*0x1p64)
		}
	}
}
