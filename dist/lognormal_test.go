package dist

import (
	"math"
	"math/rand/v2"
	"testing"
)

// Rounding mu + sigma·z to a float32 would be off by up to |mu| floats.
func TestNarrowLogNormalsAreRoundedOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	standard := must(NewNormal[float32](0, 1))
	for range 2000 {
		mu := float32(220*r.Float64() - 110)
		sigma := abs32(mu) * float32(math.Pow(2, -7.01-24*r.Float64()))
		d, w := must(NewLogNormal(mu, sigma)), r.Uint64()
		z := float64(standard.value(w, 0))
		exact := min(max(math.Exp(float64(mu)+float64(sigma)*z), math.SmallestNonzeroFloat32), math.MaxFloat32)
		// The exponential of sigma·z has errors of its own, in proportion to that.
		allowed := (0.51+8*math.Abs(float64(sigma)*z))*float64(gapBelow(float32(exact*(1+1e-8)))) + math.SmallestNonzeroFloat32/2
		if got := d.value(w, 0); !(math.Abs(float64(got)-exact) <= allowed) {
			t.Fatalf("%v at z = %g gives %g, want %.10g", d, z, got, exact)
		}
	}
}
