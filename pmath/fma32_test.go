package pmath_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/parand-go/parand/pmath"
)

func exactFMA32(x, y, z float32) float32 {
	wide := func(v float32) *big.Float { return new(big.Float).SetPrec(700).SetFloat64(float64(v)) }
	product := wide(0).Mul(wide(x), wide(y))
	rounded, _ := product.Add(product, wide(z)).Float32()
	return rounded
}

func TestFMA32RoundsOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	signed := func(v float64, exponent int) float32 {
		return float32(math.Ldexp(v, exponent) * float64(r.IntN(2)*2-1))
	}
	roundedTwice := 0
	for i := range 100_000 {
		e := r.IntN(260) - 135
		x, y, z := signed(1+r.Float64(), e/2), signed(1+r.Float64(), e/2+r.IntN(60)-30), signed(1+r.Float64(), e)
		if i%2 == 0 {
			// The product falls just short of half an ulp of z.
			nudge, halfULP := float64(r.IntN(50))*0x1p-23, max(e-24, -150)
			x, y = signed(1+nudge, halfULP/2), signed(1-nudge, halfULP-halfULP/2)
		}
		want := exactFMA32(x, y, z)
		if got := pmath.FMA32(x, y, z); !sameValue(float64(got), float64(want)) {
			t.Fatalf("FMA32(%x, %x, %x) = %x, want %x", x, y, z, got, want)
		}
		if float32(math.FMA(float64(x), float64(y), float64(z))) != want {
			roundedTwice++
		}
	}
	if roundedTwice < 1000 {
		t.Errorf("only %d inputs tell one rounding from two", roundedTwice)
	}
}

func TestFMA32NotFinite(t *testing.T) {
	inf := float32(math.Inf(1))
	if got := pmath.FMA32(inf, 2, 1); got != inf {
		t.Errorf("FMA32(Inf, 2, 1) = %g", got)
	}
	if got := pmath.FMA32(inf, 2, -inf); !math.IsNaN(float64(got)) {
		t.Errorf("FMA32(Inf, 2, -Inf) = %g", got)
	}
}
