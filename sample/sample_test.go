package sample_test

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/sample"
)

var scale = flag.Int("scale", 1, "how many times more permutations the tests of evenness take")

const minPValue = 1e-4

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func elementsOf(p *sample.Permutation, start uint64, n int) []uint64 {
	xs := make([]uint64, n)
	must(0, sample.FillPermutation(xs, p, start))
	return xs
}

func checkEven(t *testing.T, name string, counts []int) {
	t.Helper()
	if p := conformance.ChiSquare(counts, slices.Repeat([]float64{1 / float64(len(counts))}, len(counts))); !(p >= minPValue) {
		t.Errorf("%s: chi-square p = %.3g", name, p)
	}
}

func TestPermutationsAreOneToOneOnEveryPath(t *testing.T) {
	g := parand.New(1)
	for _, n := range []uint64{0, 1, 2, 3, 255, 256, 257, 511, 1000, 65537, 1<<32 - 1, 1<<32 + 1, 1e18, 1<<63 - 1, 1 << 63} {
		p, count := must(sample.NewPermutation(g, n)), min(n, 70_001)
		for level := range simd.EachLevel() {
			for i, x := range elementsOf(p, n-count, int(count)) {
				if at := n - count + uint64(i); x >= p.Len() || x != p.At(at) || p.Index(x) != at {
					t.Fatalf("n = %d, SIMD %v: element %d is %d, %d by At, and back %d", n, level, at, x, p.At(at), p.Index(x))
				}
			}
		}
	}
}

// rank numbers an order by its Lehmer code.
func rank(order []uint64) (number int) {
	for i, x := range order {
		number *= len(order) - i
		for _, later := range order[i+1:] {
			if later < x {
				number++
			}
		}
	}
	return number
}

func TestEveryOrderOfAFewIsEquallyLikely(t *testing.T) {
	orders := 1
	for n := 2; n <= 7; n++ {
		orders *= n
		counts := make([]int, orders)
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			g := parand.New(uint64(n))
			for range 100_000 * *scale {
				counts[rank(elementsOf(must(sample.NewPermutation(g, uint64(n))), 0, n))]++
			}
			checkEven(t, "orders", counts)
		})
	}
}

// A weak network shows first in inputs that share a half, and in the parity of the whole.
func TestPairsAndParityAreEven(t *testing.T) {
	g := parand.New(2)
	for _, other := range []uint64{1, 16, 128} {
		counts := make([]int, 256*255)
		for range 1_000_000 * *scale {
			p := must(sample.NewPermutation(g, 256))
			counts[p.At(0)*255+(p.At(other)-p.At(0))%256-1]++
		}
		checkEven(t, fmt.Sprint("elements 0 and ", other), counts)
	}
	parities := make([]int, 2)
	for range 2000 * *scale {
		order, swaps := elementsOf(must(sample.NewPermutation(g, 256)), 0, 256), 0
		for i := range order {
			for ; order[i] != uint64(i); swaps++ {
				order[order[i]], order[i] = order[i], order[order[i]]
			}
		}
		parities[swaps%2]++
	}
	checkEven(t, "parity", parities)
}

func TestNeighboursInOneLargePermutationAreUnrelated(t *testing.T) {
	for _, n := range []uint64{3e9, 1 << 63} {
		xs := elementsOf(must(sample.NewPermutation(parand.New(3), n)), 0, 1<<20)
		tops, lows := make([]int, 32*32), make([]int, 32*32)
		top := func(x uint64) uint64 {
			high, low := bits.Mul64(x, 32)
			quotient, _ := bits.Div64(high, low, n)
			return quotient
		}
		for pair := range slices.Chunk(xs, 2) {
			tops[top(pair[0])*32+top(pair[1])]++
			lows[pair[0]%32*32+pair[1]%32]++
		}
		checkEven(t, "leading digits", tops)
		checkEven(t, "last digits", lows)
	}
}

func TestShuffleAndChooseFollowThePermutation(t *testing.T) {
	const n = 100_003
	order := elementsOf(must(sample.NewPermutation(parand.New(4), n)), 0, n)
	for _, threads := range []int{1, 3} {
		g, names, chosen := parand.New(4, parand.WithThreads(threads)), make([]string, n), make([]uint64, 50_000)
		for i := range names {
			names[i] = fmt.Sprint(i)
		}
		must(0, sample.Shuffle(g, names))
		position := g.Position()
		g.Seek(0)
		must(0, sample.Choose(g, chosen, n))
		if fmt.Sprint(names) != fmt.Sprint(order) || !slices.Equal(chosen, order[:len(chosen)]) || position != 4 || g.Position() != 4 {
			t.Errorf("%d threads: the results or the position differ", threads)
		}
	}
}

func TestSmallShufflesAndChoicesFollowAt(t *testing.T) {
	for level := range simd.EachLevel() {
		for n := range 300 {
			p, want := must(sample.NewPermutation(parand.New(uint64(n)), uint64(n))), make([]int, n)
			items, chosen, tail := make([]int, n), make([]int, n*2/3), make([]int, n/2)
			for i := range n {
				items[i], want[i] = i, int(p.At(uint64(i)))
			}
			must(0, sample.Shuffle(parand.New(uint64(n)), items))
			must(0, sample.Choose(parand.New(uint64(n)), chosen, uint64(n)))
			must(0, sample.FillPermutation(tail, p, uint64(n-len(tail))))
			if !slices.Equal(items, want) || !slices.Equal(chosen, want[:len(chosen)]) || !slices.Equal(tail, want[n-len(tail):]) {
				t.Fatalf("%d items with SIMD %v differ from At", n, level)
			}
		}
	}
}

// An ordered choice has the product of each weight's share among those left.
func TestWeightedChoicesFit(t *testing.T) {
	for _, unit := range []float64{1, 5e-324, 1e307} {
		shares := []float64{3, 0, 1, 8, 2}
		weights, probabilities, counts := make([]float64, 5), make([]float64, 125), make([]int, 125)
		for i, a := range shares {
			weights[i] = a * unit
			for j, b := range shares {
				for k, c := range shares {
					if i != j && j != k && i != k && a*b*c > 0 {
						probabilities[25*i+5*j+k] = a / 14 * b / (14 - a) * c / (14 - a - b)
					}
				}
			}
		}
		g, chosen := parand.New(5), make([]int, 3)
		for range 100_000 {
			must(0, sample.ChooseWeighted(g, chosen, weights))
			cell := 25*chosen[0] + 5*chosen[1] + chosen[2]
			if counts[cell]++; probabilities[cell] == 0 {
				t.Fatalf("%v was chosen", chosen)
			}
		}
		if p := conformance.ChiSquare(counts, probabilities); !(p >= minPValue) {
			t.Errorf("unit %g: chi-square p = %.3g", unit, p)
		}
	}
}

func TestAShortWeightedChoiceStartsALongOne(t *testing.T) {
	weights := make([]float32, 20_000)
	for i := range weights {
		weights[i] = float32(1 + i%7)
	}
	all := make([]int32, len(weights))
	must(0, sample.ChooseWeighted(parand.New(6), all, weights))
	for _, k := range []int{0, 1, 17, 5000} {
		g, few := parand.New(6), make([]int32, k)
		if must(0, sample.ChooseWeighted(g, few, weights)); !slices.Equal(few, all[:k]) || g.Position() != 40_000 {
			t.Errorf("a choice of %d differs, or ends at %d", k, g.Position())
		}
	}
	if distinct := len(slices.Compact(slices.Sorted(slices.Values(all)))); distinct != len(all) {
		t.Errorf("%d of %d are distinct", distinct, len(all))
	}
	extremes := make([]int, 3)
	if must(0, sample.ChooseWeighted(parand.New(6), extremes, []float64{1, 5e-324, math.MaxFloat64})); !slices.Equal(extremes, []int{2, 0, 1}) {
		t.Errorf("extreme weights give %v", extremes)
	}
}

func TestErrorsChangeNothing(t *testing.T) {
	g, dst, p := parand.New(1), make([]int8, 3), must(sample.NewPermutation(parand.New(1), 5))
	_, tooLong := sample.NewPermutation(g, 1<<63+1)
	for want, err := range map[string]error{
		"want 0 to 2^63":         tooLong,
		"do not fit among 2":     sample.Choose(g, dst, 2),
		"values reach 128":       sample.Choose(g, dst, 129),
		"3 elements from 3 on":   sample.FillPermutation(dst, p, 3),
		"is nil":                 sample.FillPermutation(dst, nil, 0),
		"weights[1] = -1":        sample.ChooseWeighted(g, dst, []float64{1, -1, math.NaN()}),
		"weights[2] = +Inf":      sample.ChooseWeighted(g, dst, []float64{1, 1, math.Inf(1)}),
		"2 weights are positive": sample.ChooseWeighted(g, dst, []float64{1, 0, 1}),
		"values reach 199":       sample.ChooseWeighted(g, dst, slices.Repeat([]float32{1}, 200)),
	} {
		if !strings.Contains(fmt.Sprint(err), want) || g.Position() != 0 {
			t.Errorf("error %v at position %d, want one with %q", err, g.Position(), want)
		}
	}
	g.Seek(math.MaxUint64 - 3)
	for _, err := range []error{sample.Shuffle(g, dst), sample.Choose(g, dst, 9), sample.ChooseWeighted(g, dst, []float64{1, 2, 3})} {
		if !errors.Is(err, parand.ErrExhausted) || g.Position() != math.MaxUint64-3 || slices.Max(dst) != 0 {
			t.Errorf("error %v at the end of the stream, with %v", err, dst)
		}
	}
}
