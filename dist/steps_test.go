package dist

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// Neighbouring lanes here differ in everything, so each branch is taken by some lanes, by none and by all.
func TestStepsOfCountsEqualTheirGo(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for level := range simd.EachLevel() {
		for range 300 {
			var words blockBatch
			var good, bad, draws, counts, successes, events [batchLength]int64
			var chances, means batch
			bits, n := 1+r.IntN(62), 1+r.IntN(batchLength)
			for i := range n {
				good[i], bad[i] = r.Int64N(2<<r.IntN(bits)), r.Int64N(2<<r.IntN(bits))
				draws[i], chances[i] = r.Int64N(good[i]+bad[i]+1), math.Ldexp(r.Float64(), -r.IntN(bits))
				if means[i] = float64(float64(good[i]>>3) * chances[i]); r.IntN(3) == 0 {
					chances[i] = 1 - chances[i]
				}
			}
			for i := range pairs(words[:]) {
				w := uint64(int64(r.Uint64()) >> max(0, r.IntN(500)-436)) // one in eight is near an end
				words[2*i], words[2*i+1] = uint32(w), uint32(w>>32)
			}
			hypergeometricEach(counts[:n], good[:], bad[:], draws[:], words[:])
			binomials(successes[:n], good[:], chances[:], words[:])
			poissonQuantileEach(events[:n], means[:], words[:])
			for i := range n {
				a, b := word128(words[:], i)
				got := [...]int64{counts[i], successes[i], events[i]}
				if want := [...]int64{hypergeometric(good[i], bad[i], draws[i], a, b), binomial(good[i], chances[i], a, b), poissonQuantile(means[i], word64(words[:], i))}; got != want {
					t.Fatalf("SIMD %v, good %d, bad %d, draws %d, p %v, λ %v: got %v, want %v", level, good[i], bad[i], draws[i], chances[i], means[i], got, want)
				}
			}
		}
	}
}
