package pmath_test

import (
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/parand-go/parand/pmath"
)

var referenceFile = flag.String("reference", "testdata/reference.txt", "output of testdata/reference.py")

var functions = map[string]struct {
	ours, std func(float64) float64
	single    bool
	maxULP    float64
}{
	"exp":   {ours: pmath.Exp, std: math.Exp, maxULP: 1.1},
	"expm1": {ours: pmath.Expm1, std: math.Expm1, maxULP: 2},
	"log":   {ours: pmath.Log, std: math.Log, maxULP: 1.5},
	"log1p": {ours: pmath.Log1p, std: math.Log1p, maxULP: 1.5},
	"exp32": {
		ours:   func(x float64) float64 { return float64(pmath.Exp32(float32(x))) },
		std:    math.Exp,
		single: true,
		maxULP: 1.1,
	},
}

func TestErrorAgainstMpmath(t *testing.T) {
	text, err := os.ReadFile(*referenceFile)
	if err != nil {
		t.Fatal(err)
	}
	worst := map[string]float64{}
	for line := range strings.Lines(string(text)) {
		var name string
		var x, high, low float64
		var exponent int
		if _, err := fmt.Sscan(line, &name, &x, &high, &low, &exponent); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		f := functions[name]
		ulpExponent := max(-53, -1074-exponent)
		if f.single {
			ulpExponent = max(-24, -149-exponent)
		}
		ulps := math.Abs(math.Ldexp(math.Ldexp(f.ours(x), -exponent)-high-low, -ulpExponent))
		if !(ulps <= f.maxULP) {
			t.Errorf("%s(%x) = %x is off by %.2f ulp, want at most %g", name, x, f.ours(x), ulps, f.maxULP)
		}
		worst[name] = max(worst[name], ulps)
	}
	if len(worst) != len(functions) {
		t.Errorf("the reference covers %d functions, want %d", len(worst), len(functions))
	}
	for name, ulps := range worst {
		t.Logf("%s: %.2f ulp", name, ulps)
	}
}

func TestSpecialCasesMatchMath(t *testing.T) {
	common := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), -800, -math.MaxFloat64}
	special := map[string][]float64{
		"exp": {710, 1e300}, "exp32": {800}, "expm1": {710, 5e-324}, "log": {1, -5e-324}, "log1p": {-1, 5e-324},
	}
	for name, f := range functions {
		for _, x := range append(special[name], common...) {
			if got, want := f.ours(x), f.std(x); !sameValue(got, want) {
				t.Errorf("%s(%g) = %g, want %g", name, x, got, want)
			}
		}
	}
}

func sameValue(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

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

func ExampleLog1p() {
	fmt.Println(pmath.Log1p(1e-20), pmath.Log(1+1e-20))
	// Output: 1e-20 0
}
