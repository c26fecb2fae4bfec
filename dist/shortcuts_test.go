package dist

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestBernoulliElementEqualsTheSampler(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 200_000 {
		p := []float64{0, 1, 5e-324, r.Float64(), math.Ldexp(r.Float64(), -r.IntN(70)), 1 - math.Ldexp(r.Float64(), -r.IntN(55))}[i%6]
		s := newBernoulli(p)
		edge := firstWord(func(w uint64) bool { return s.sample(w) == 1 })
		if w := edge + uint64(int64(r.Uint64())>>r.IntN(64)); (bernoulliFamily{1}).element(p, 0, w) != s.sample(w) {
			t.Fatalf("p = %v, word %#x: want %d", p, w, s.sample(w))
		}
	}
}

func TestCentralNormalEqualsTheTruncatedNormal(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, ends := range [][2]float64{{-2, 2}, {-1e-9, 2.6}, {math.Inf(-1), 1e-300}, {-0.5, math.Inf(1)}, {-9, 9.2}, {math.Inf(-1), math.Inf(1)}} {
		d := must(NewTruncatedNormal(0, 1, ends[0], ends[1]))
		central := d.traits().Faster.(*centralNormal)
		word := func() uint64 {
			return central.first + r.Uint64N(2)*central.span + uint64(int64(r.Uint64())>>r.IntN(64))
		}
		for range 50_000 {
			if a, b := word(), word(); central.sample(a, b) != d.sampler.sample(a, b) {
				t.Fatalf("%v, words %#x and %#x: %v, want %v", d, a, b, central.sample(a, b), d.sampler.sample(a, b))
			}
		}
	}
}
