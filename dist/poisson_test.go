package dist

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/parand-go/parand/internal/philox"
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
		before := rapid.IntRange(0, 3).Draw(t, "zeros before")
		weights := slices.Concat(make([]float64, before), positive, make([]float64, 2))
		table, first, last := newAliasTable(weights)

		want := make([]uint64, len(weights)+len(table.entries))
		shareOut(want, weights)
		if got := shares(table); first != before || last != before+len(positive)-1 || !slices.Equal(got, want[first:][:len(got)]) {
			t.Fatalf("columns %d to %d have %v, want %v", first, last, got, want)
		}
		if len(positive) == 1 && (table.pick(1) != 0 || table.pick(1<<63|1) != 0) {
			t.Fatal("the only column is not always picked")
		}
	})
}

// probability works out P(k) from the sampler's own tables and decisions.
func (d *Poisson[T]) probability(k uint64) float64 {
	if d.words == 2 {
		if counts := shares(d.table.table); k-d.table.first < uint64(len(counts)) {
			return float64(counts[k-d.table.first]) * 0x1p-64
		}
		return 0
	}
	s := &d.blocks
	position := k - s.first
	column := position >> s.shift
	rejected := firstWhere(1<<53, func(v uint64) bool { return s.accepts(int32(column-s.middle), position, v<<11) })
	// The hat's total mass follows from its height at the mode and Stirling's formula.
	counts := shares(s.table)
	mode := math.Exp(s.logWeight(0)) / math.Sqrt(2*math.Pi*s.lambda)
	return mode * float64(counts[column]) / float64(counts[s.middle]) * (1 - float64(rejected)*0x1p-53)
}

func TestPoissonAgainstMpmath(t *testing.T) {
	for _, r := range reference().Poisson {
		got := must(NewPoisson[uint64](r.Lambda)).probability(r.K)
		if !(math.Abs(got-r.P) <= 1e-12*r.P+0x1p-64) {
			t.Errorf("λ = %g: P(%d) = %.15g, want %.15g", r.Lambda, r.K, got, r.P)
		}
	}
}

func TestPoissonHatAndSqueeze(t *testing.T) {
	for lambda := poissonTableLimit + 0.999; lambda < 1e18; lambda *= 1.37 {
		s, most := newPoissonBlocks(lambda)
		for position := uint64(0); position <= most-s.first; position += 1 << s.shift {
			block := int64(position>>s.shift - s.middle)
			squeeze := uint64(max(block+1, -block)) * s.slope
			for _, end := range []uint64{position, position + 1<<s.shift - 1} {
				if s.logWeight(int64(end-s.middle<<s.shift)) > s.logWeight(s.peak(block)) {
					t.Fatalf("λ = %g: block %d rises above its hat", lambda, block)
				}
				if squeeze >= 1<<32 || !s.accepts(int32(block), end, squeeze<<32) {
					t.Fatalf("λ = %g: the squeeze of block %d takes what the full test rejects", lambda, block)
				}
			}
		}
	}
}

func TestPoissonRetriesWhatItRejects(t *testing.T) {
	s, _ := newPoissonBlocks(1e7)
	// The last value of a block right of the mode, with the smallest uniform.
	a, b := 1<<63|(s.middle+100), uint64(1)<<s.shift-1
	if got, want := s.sample(a, b), s.sample(philox.Retry(a, b, 0)); got != want {
		t.Errorf("got %d, want the retry's %d", got, want)
	}
}

// A rounded normal has no skew, and the textbook rejection method loses the
// variance and the low bits for huge λ. Bounds are 4.5 standard errors.
func TestPoissonMoments(t *testing.T) {
	const n = 1 << 23
	for _, lambda := range []float64{1000, 4001, 1e16, 1e18} {
		var mean, variance, skew, odd float64
		for _, k := range draw(must(NewPoisson[int64](lambda)), n) {
			z := float64(k-int64(lambda)) / math.Sqrt(lambda)
			mean, variance, skew, odd = mean+z, variance+z*z, skew+z*z*z-3*z, odd+float64(k&1)
		}
		for name, m := range map[string]struct{ sum, want, variance float64 }{
			"mean": {mean, 0, 1}, "variance": {variance, 1, 2}, "skewness": {skew, 1 / math.Sqrt(lambda), 6}, "odd share": {odd, 0.5, 0.25},
		} {
			if got := m.sum / n; math.Abs(got-m.want) > 4.5*math.Sqrt(m.variance/n) {
				t.Errorf("λ = %g: %s %.5f, want %.5f", lambda, name, got, m.want)
			}
		}
	}
}
