package kernel_test

import (
	"bytes"
	"encoding"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/core/saved"
	"github.com/parand-go/parand/kernel"
)

func accumulate(terms []float64) (*kernel.Sum, *kernel.Moments) {
	sum, moments := new(kernel.Sum), new(kernel.Moments)
	must(0, kernel.Run(parand.New(1, parand.WithThreads(100)), kernel.Threads(uint64(len(terms))), func(t *kernel.Thread) {
		sum.Add(terms[t.Index])
		moments.Add(terms[t.Index])
	}))
	return sum, moments
}

// exactly takes two passes, in rational numbers.
func exactly(terms []float64) (sum, mean, variance float64) {
	total, squares, n := new(big.Rat), new(big.Rat), int64(len(terms))
	for _, x := range terms {
		total.Add(total, new(big.Rat).SetFloat64(x))
	}
	centre := new(big.Rat).Quo(total, big.NewRat(n, 1))
	for _, x := range terms {
		gap := new(big.Rat).SetFloat64(x)
		gap.Sub(gap, centre)
		squares.Add(squares, gap.Mul(gap, gap))
	}
	sum, _ = total.Float64()
	mean, _ = centre.Float64()
	variance, _ = squares.Quo(squares, big.NewRat(n-1, 1)).Float64()
	return sum, mean, variance
}

func TestSumsAreExact(t *testing.T) {
	r, huge, tiny := rand.New(rand.NewPCG(1, 2)), math.MaxFloat64, math.SmallestNonzeroFloat64
	lists := [][]float64{
		{1e100, 1, -1e100}, {huge, huge, -huge}, {-huge, -huge}, {tiny, -tiny, tiny}, {huge, -tiny}, {-1, tiny, 1, -tiny},
		{1, 0x1p-53}, {1, 0x1p-53, tiny}, {1e15 + 1, 1e15 + 2, 1e15 + 3}, {0, 0},
	}
	for range 60 {
		terms, lowest, span := make([]float64, 2+r.IntN(200)), r.IntN(1500)-1080, 1+r.IntN(500)>>r.IntN(9)
		for i := range terms {
			terms[i] = math.Ldexp(r.NormFloat64(), lowest+r.IntN(span))
		}
		lists = append(lists, terms)
	}
	for _, terms := range lists {
		sum, m := accumulate(terms)
		total, mean, variance := exactly(terms)
		if sum.Value() != total || m.Sum() != total || m.Mean() != mean || m.Variance() != variance || m.Count() != uint64(len(terms)) {
			t.Errorf("%x: got %v and %v, %v, %v; want %v, %v, %v", terms[:2], sum.Value(), m.Sum(), m.Mean(), m.Variance(), total, mean, variance)
		}
	}
	if _, m := accumulate([]float64{1, 3, 5, 7, 9, 11, 13, 15}); m.StdErr() != math.Sqrt(24.0/8) {
		t.Errorf("standard error %v, want √3", m.StdErr())
	}
}

func TestTermsThatAreNoNumbers(t *testing.T) {
	inf := math.Inf(1)
	for _, terms := range [][]float64{{1, inf}, {-inf, -inf}, {inf, -inf}, {math.NaN(), 1}} {
		sum, m := accumulate(terms)
		if want := terms[0] + terms[1]; sum.Value() != want && (!math.IsNaN(want) || !math.IsNaN(sum.Value())) || !math.IsNaN(m.Variance()) {
			t.Errorf("%v: sum %v, variance %v", terms, sum.Value(), m.Variance())
		}
	}
	if sum, m := accumulate(nil); sum.Value() != 0 || !math.IsNaN(m.Mean()) || !math.IsNaN(m.StdErr()) {
		t.Errorf("no terms: sum %v, mean %v ± %v", sum.Value(), m.Mean(), m.StdErr())
	}
}

func save(m encoding.BinaryMarshaler) []byte { return must(m.MarshalBinary()) }

func TestPartsMergeToTheSameBytes(t *testing.T) {
	r, terms := rand.New(rand.NewPCG(1, 2)), make([]float64, 100_000)
	for i := range terms {
		terms[i] = r.NormFloat64() // the sum keeps changing its sign, which carries through every limb
	}
	wholeSum, wholeMoments := accumulate(terms)
	r.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
	sum, moments := accumulate(terms[:777])
	otherSum, otherMoments := accumulate(terms[777:])
	loadedSum, loadedMoments := accumulate(terms[:5])
	must(0, loadedSum.UnmarshalBinary(save(otherSum)))
	must(0, loadedMoments.UnmarshalBinary(save(otherMoments)))
	sum.Merge(loadedSum)
	moments.Merge(loadedMoments)
	if !bytes.Equal(save(sum), save(wholeSum)) || !bytes.Equal(save(moments), save(wholeMoments)) {
		t.Errorf("the parts give %x and %x, and the whole %x", sum.Value(), moments.Sum(), wholeSum.Value())
	}
}

// The files hold the terms −1.5, 0.25 and 8, and must always load.
func TestVersion1Loads(t *testing.T) {
	var sum kernel.Sum
	var m kernel.Moments
	must(0, sum.UnmarshalBinary(must(os.ReadFile("testdata/sum_v1.bin"))))
	must(0, m.UnmarshalBinary(must(os.ReadFile("testdata/moments_v1.bin"))))
	if sum.Value() != 6.75 || m.Count() != 3 || m.Mean() != 2.25 || m.Variance() != 25.5625 {
		t.Errorf("sum %v, count %d, mean %v, variance %v", sum.Value(), m.Count(), m.Mean(), m.Variance())
	}
}

func TestBadStateIsRefused(t *testing.T) {
	sum, m := accumulate([]float64{1, 2})
	impossible := make([]uint64, 103)
	impossible[0], impossible[20] = 2, 1 // a sum without squares
	for i, err := range []error{
		sum.UnmarshalBinary(save(m)), m.UnmarshalBinary(save(sum)), sum.UnmarshalBinary(save(sum)[:100]), m.UnmarshalBinary(nil),
		sum.UnmarshalBinary(saved.Marshal("kernel/sum", 1)), m.UnmarshalBinary(saved.Marshal("kernel/moments", impossible...)),
	} {
		if err == nil || !strings.Contains(err.Error(), "saved state") || sum.Value() != 3 || m.Sum() != 3 {
			t.Errorf("case %d: error %v, and then sums %v and %v", i, err, sum.Value(), m.Sum())
		}
	}
}
