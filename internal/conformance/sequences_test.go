package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parand-go/parand"
	"github.com/parand-go/parand/internal/catalog"
	"github.com/parand-go/parand/internal/catalog/dtype"
	"github.com/parand-go/parand/internal/catalog/sequences"
	"github.com/parand-go/parand/internal/conformance"
	"github.com/parand-go/parand/internal/sequence/prng"
	"github.com/parand-go/parand/internal/testing/extent"
)

// The tests here run the suite on every engine but Philox, and on Sobol points.

func open(t *testing.T, s sequences.Settings, d catalog.Distribution, point uint64) sequences.Source {
	t.Helper()
	source, err := s.Open(d)
	if err != nil {
		t.Fatal(err)
	}
	source.Seek(point)
	return source
}

func take(t *testing.T, source sequences.Source, dst dtype.Values) dtype.Values {
	t.Helper()
	if err := source.Fill(dst); err != nil {
		t.Fatal(err)
	}
	return dst
}

func TestCutsAndThreadsOnEverySequence(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, s := range conformance.Sequences() {
		for _, in := range extent.Sample(12, conformance.BySampler(widest(t))) {
			if !in.Takes(s) || in.Type().Size < 4 {
				continue
			}
			points, start := 30_001/s.Dims, r.Uint64N(5000)
			if in.Call == "bits" { // enough for several threads
				points = 1 << 20
				if spec, ok := prng.Find(s.Engine); ok && in.Type().Size == 4 {
					points = max(points, int(2*spec.ThreadWords)+1)
				}
			}
			s.Threads = 1
			whole := take(t, open(t, s, in, start), in.Type().Make(points*s.Dims))
			s.Threads = 3
			source, again := open(t, s, in, start), in.Type().Make(whole.Len())
			if !equal(take(t, source, again), whole) {
				t.Errorf("%s on %v: threads change the values", in.Name(), s)
			}
			source.Seek(start)
			again = in.Type().Make(whole.Len())
			for done := 0; done < points; {
				end := min(points, done+r.IntN(1<<r.IntN(15)))
				take(t, source, again.Slice(done*s.Dims, end*s.Dims))
				done = end
			}
			if !equal(again, whole) {
				t.Errorf("%s on %v: cutting the fill changes the values", in.Name(), s)
			}
		}
	}
}

// Scrambled or not, Sobol points fit far better than chance, and pass a one-sided test.
func TestFitOnEverySequence(t *testing.T) {
	for _, s := range conformance.Sequences() {
		t.Run(s.Engine+s.Scramble, func(t *testing.T) {
			t.Parallel()
			for _, in := range extent.Sample(12, conformance.BySampler(widest(t))) {
				if !in.Takes(s) || s.Scramble == "none" && isKeyed(in) { // each dimension would repeat one sample of keys
					continue
				}
				counts, err := in.Count(take(t, open(t, s, in, 1), in.Type().Make(1<<17/s.Dims*s.Dims)))
				if err != nil {
					t.Fatalf("%s: %v", in.Name(), err)
				}
				if p := conformance.ChiSquare(counts, in.Probabilities); !(p >= minPValue/4) { // there are 4 times as many
					t.Errorf("%s: chi-square p = %.3g", in.Name(), p)
				}
			}
		})
	}
}

// Keys are in the order of their ranks, as package dist tests.
func isKeyed(in conformance.Instance) bool { return strings.Contains(in.Call, " key=") }

func TestQuantilesAreMonotoneAndFit(t *testing.T) {
	const n = 1 << 16
	for _, in := range widest(t) {
		d := in.Inverse()
		if d == nil || isKeyed(in) || in.Call == "bits" && in.Type().Kind == dtype.Signed {
			continue
		}
		words, values := make([]uint32, n*d.Words()), in.Type().Make(n)
		for i := range n {
			words[(i+1)*d.Words()-1] = uint32(i)<<16 | 1<<15
		}
		d.Map(values, words)
		for i := 1; i < n; i++ {
			falls := map[dtype.Kind]func() bool{
				dtype.Float:    func() bool { return values.Float(i) < values.Float(i-1) },
				dtype.Signed:   func() bool { return values.Int(i) < values.Int(i-1) },
				dtype.Unsigned: func() bool { return values.Uint(i) < values.Uint(i-1) },
			}[values.Kind]
			if falls() {
				t.Fatalf("%s: the quantile falls at step %d", in.Name(), i)
			}
		}
		counts, err := in.Count(values)
		for bin, count := range counts {
			if miss := float64(count) - n*in.Probabilities[bin]; miss < -1.01 || miss > 1.01 {
				err = fmt.Errorf("bin %d is off by %g of %d even steps", bin, miss, n)
			}
		}
		if err != nil {
			t.Errorf("%s: %v", in.Name(), err)
		}
	}
}

func TestSplitAndSavedStateOnEveryEngine(t *testing.T) {
	for _, spec := range prng.Specs {
		parent, err := parand.Engine(spec.Name).New(1)
		if err != nil {
			t.Fatal(err)
		}
		seen := map[uint64]bool{parent.Source().Uint64(): true}
		for i := range uint64(3) {
			child, loaded := parent.Split(i), new(parand.Generator)
			seen[child.Source().Uint64()] = true
			state, _ := child.MarshalBinary()
			if err := loaded.UnmarshalBinary(state); err != nil || loaded.Engine() != parent.Engine() || loaded.Source().Uint64() != child.Source().Uint64() {
				t.Errorf("%s: child %d does not load again: %v", spec.Name, i, err)
			}
		}
		parent.Seek(spec.StreamWords - 1)
		if len(seen) != 4 || parent.Skip(2) == nil || parent.Skip(1) != nil {
			t.Errorf("%s: children repeat, or the stream does not end where it should", spec.Name)
		}
	}
}
