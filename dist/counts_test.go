package dist

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parand-go/parand/internal/sequence/philox"
)

// probability works out P(k) from the sampler's own tables and decisions. logScale is what the
// factorials that do not depend on k have beyond Stirling's formula.
func (d *counts[T, D]) probability(k uint64, logScale float64) float64 {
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
	mode := math.Exp(s.logWeight(0)+logScale) / math.Sqrt(2*math.Pi*s.cells.variance)
	return mode * float64(counts[column]) / float64(counts[s.middle]) * (1 - float64(rejected)*0x1p-53)
}

func TestBinomialAndHypergeometricAgainstMpmath(t *testing.T) {
	stirling := func(n int64) float64 { return 1 / (12 * float64(n)) }
	for _, r := range reference().Counts {
		var got float64
		if total := r.Good + r.Bad; total == 0 {
			got = must(NewBinomial(r.N, r.Chance)).probability(r.K, stirling(r.N))
		} else {
			margins := stirling(r.Good) + stirling(r.Bad) + stirling(r.N) + stirling(total-r.N) - stirling(total)
			got = must(NewHypergeometric(r.Good, r.Bad, r.N)).probability(r.K, margins)
		}
		if !(math.Abs(got-r.P) <= 1e-12*r.P+0x1p-64) {
			t.Errorf("%+v: got %.15g", r, got)
		}
	}
}

func poissonCells(lambda float64) (c cells) {
	c.setPoisson(lambda)
	return c
}

func binomialCells(n int64, p float64) (c cells) {
	c.setBinomial(n, p)
	return c
}

func hypergeometricCells(good, bad, draws int64) (c cells) {
	c.setHypergeometric(good, bad, draws)
	return c
}

// manyCells yields laws of every kind, from a variance of nearly 0 to one of 1e18.
func manyCells(yield func(cells) bool) {
	for size := 1.0; size < 9e18; size = math.Ceil(size * 1.9) {
		n := int64(size)
		all := []cells{poissonCells(min(size+0.999, maxLambda))}
		for _, p := range []float64{1e-9, 0.013, 0.25, 0.5, 0.9} {
			part := int64(size * p)
			all = append(all, binomialCells(n, p), hypergeometricCells(part, n-part, n/2), hypergeometricCells(part, n-part, n-n/7))
		}
		for _, c := range all {
			if !c.isCertain() && !yield(c) {
				return
			}
		}
	}
}

func TestStaircaseCoversAndSqueezes(t *testing.T) {
	for c := range manyCells {
		if c.variance <= tableLimit {
			continue
		}
		s, most := newBlockSampler(c)
		for position := uint64(0); position <= most-s.first; position += 1 << s.shift {
			block := int64(position>>s.shift - s.middle)
			squeeze := uint64(max(block+1, -block)) * s.slope
			for _, end := range []uint64{position, position + 1<<s.shift - 1} {
				if s.logWeight(int64(end-s.middle<<s.shift)) > s.logWeight(s.peak(block)) {
					t.Fatalf("%+v: block %d rises above its hat", c, block)
				}
				if squeeze >= 1<<32 || !s.accepts(int32(block), end, squeeze<<32) {
					t.Fatalf("%+v: the squeeze of block %d takes what the full test rejects", c, block)
				}
			}
		}
	}
}

// extremes returns the greatest weight times slope, and the least in the bell's middle. Within a
// value's step the slope is extreme at its ends, or at the mean.
func (hat bell) extremes(c cells) (most, least float64) {
	slope := func(x float64) float64 {
		half := (math.Abs(x) + 2*hat.a + hat.b/2) / 2
		u := math.Abs(x) / 2 / (half + math.Sqrt(half*half-hat.b*math.Abs(x)/2))
		return hat.a/((0.5-u)*(0.5-u)) + hat.b
	}
	least, edge := math.Inf(1), bellMiddle*(2*hat.a/(0.5-bellMiddle)+hat.b)
	for reach, offset := int64(4*hat.b), -int64(4*hat.b); offset <= reach; offset += 1 + reach/1000 {
		var weight float64
		if offset >= -c.whole[0] && offset <= c.last {
			weight = math.Exp(c.logWeight(offset))
		}
		low := float64(offset) - c.fraction - 0.5
		far := slope(max(-low, low+1))
		near := max(0, low, -low-1)
		if most = max(most, weight*far); near <= edge {
			least = min(least, weight*slope(near))
		}
	}
	return most, least
}

// rejectedCells yields laws from the least mean that is drawn by rejection, most of them near it.
func rejectedCells(yield func(cells) bool) {
	for total := int64(4 * searchLimit); total < 200; total++ {
		for good := total / 2; good > 0; good-- {
			for draws := good; good*draws > searchLimit*total; draws-- {
				if !yield(hypergeometricCells(good, total-good, draws)) {
					return
				}
			}
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	share := func() float64 { return []float64{0.5, 0.5 * r.Float64(), math.Pow(1e-6, r.Float64()) / 2}[r.IntN(3)] }
	for range *bellLaws {
		mean, p, q := searchLimit*math.Exp(math.Pow(r.Float64(), 4)*25), share(), share()
		c, total := binomialCells(int64(min(mean/p, 9e18))+1, p), min(mean/p/q, 9e18)+4
		if r.IntN(2) == 0 {
			c = hypergeometricCells(int64(total*p), int64(total)-int64(total*p), int64(total*q))
		}
		if c.whole[0] >= searchLimit-1 && c.mean(0) > searchLimit-1e-9 && !yield(c) {
			return
		}
	}
}

var bellLaws = flag.Int("laws", 5000, "how many laws the bell is checked against")

func TestBellCoversAndSqueezes(t *testing.T) {
	for c := range rejectedCells {
		hat := newBell(c.variance)
		if most, least := hat.extremes(c); most > hat.height || least < hat.floor*hat.height {
			t.Fatalf("%+v runs from %g to %g, outside %+v", c, least, most, hat)
		}
	}
}

func TestStaircaseRetriesWhatItRejects(t *testing.T) {
	s, _ := newBlockSampler(poissonCells(1e7))
	// The last value of a block right of the mode, with the smallest uniform.
	a, b := 1<<63|(s.middle+100), uint64(1)<<s.shift-1
	if got, want := s.sample(a, b), s.sample(philox.Retry(a, b, 0)); got != want {
		t.Errorf("got %d, want the retry's %d", got, want)
	}
}

// Rounding a float would leave the low bits of large counts 0. The bound is 4.5 standard errors.
func TestLargeCountsHaveRandomLowBits(t *testing.T) {
	const n = 1 << 16
	for name, d := range map[string]Distribution[int64]{
		"binomial": must(NewBinomial[int64](math.MaxInt64, 0.3)), "hypergeometric": must(NewHypergeometric[int64](4e18, 3e18, 2e18)),
		"geometric": must(NewGeometric[int64](1e-17)), "negative binomial": must(NewNegativeBinomial[int64](50, 1e-15)),
		"log-series": must(NewLogSeries[int64](1 - 0x1p-53)), "zeta": must(NewZeta[int64](1.01)),
	} {
		var odd, large float64
		for _, k := range draw(d, n) {
			if k > 1<<50 && k < math.MaxInt64 {
				odd, large = odd+float64(k&1), large+1
			}
		}
		if large < 1000 || math.Abs(odd-large/2) > 4.5*math.Sqrt(large/4) {
			t.Errorf("%s: %g of %g large values are odd", name, odd, large)
		}
	}
}
