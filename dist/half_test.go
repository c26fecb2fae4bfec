package dist

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// byDefinition follows IEEE 754, for a finite value of 16 bits that is not negative.
func byDefinition(pattern, fractionBits int) float32 {
	bias := 1<<(14-fractionBits) - 1
	exponent, significand := pattern>>fractionBits, pattern&(1<<fractionBits-1)
	if exponent > 0 {
		significand += 1 << fractionBits
	}
	return float32(math.Ldexp(float64(significand), max(exponent, 1)-bias-fractionBits))
}

func checkHalf[T Half](t *testing.T, fractionBits int, infinity T) {
	t.Helper()
	format := infinity.format()
	for pattern := range int(infinity) {
		x, next := byDefinition(pattern, fractionBits), byDefinition(pattern+1, fractionBits)
		if T(pattern).Float32() != x || T(pattern|1<<15).Float32() != -x || format.round(-x) != uint16(pattern|1<<15) {
			t.Fatalf("%T %#x is not %v", infinity, pattern, x)
		}
		if tie := x + (next-x)/2; pattern+1 < int(infinity) {
			got := [3]uint16{format.round(math.Nextafter32(tie, 0)), format.round(tie), format.round(math.Nextafter32(tie, next))}
			if want := [3]uint16{uint16(pattern), uint16(pattern + pattern&1), uint16(pattern + 1)}; got != want || format.gapBelow(next) != next-x {
				t.Fatalf("%T: around %v, rounding gives %#x, want %#x", infinity, tie, got, want)
			}
		}
	}
	checkVectorRounding(t, fractionBits, infinity)
	checkConversion(t, fractionBits, infinity)
	if !math.IsInf(float64(infinity.Float32()), 1) || !math.IsNaN(float64((infinity + 1).Float32())) {
		t.Errorf("%T has no infinity or no NaN", infinity)
	}
	one := T(format.round(1))
	checkEnds(t, must(NewUniform16[T](0, 1)), 0, one-1)
	checkEnds(t, must(NewUniform16Ends[T](0, 1, OpenClosed)), T(format.round(format.gapBelow(1))), one)
}

func checkConversion[T Half](t *testing.T, fractionBits int, infinity T) {
	t.Helper()
	convert := map[int]func(float32) T{10: func(x float32) T { return T(ToFloat16(x)) }, 7: func(x float32) T { return T(ToBFloat16(x)) }}[fractionBits]
	for pattern := range infinity + 1 {
		if x := pattern.Float32(); convert(x) != pattern || convert(-x) != pattern|1<<15 {
			t.Fatalf("%T: %v gives %#x", infinity, x, uint16(convert(x)))
		}
	}
	greatest := (infinity - 1).Float32()
	tie := greatest + (greatest-(infinity-2).Float32())/2
	for x, want := range map[float32]T{math.Nextafter32(tie, 0): infinity - 1, tie: infinity, math.MaxFloat32: infinity, 0x1p-149: 0} {
		if got := convert(x); got != want {
			t.Errorf("%T: %v gives %v, want %v", infinity, x, got, want)
		}
	}
	for _, nan := range []uint32{0x7f800001, 0xffc00000, 0x7fffffff} {
		if got := convert(math.Float32frombits(nan)); !math.IsNaN(float64(got.Float32())) {
			t.Errorf("%T: the NaN %#x gives %v", infinity, nan, got)
		}
	}
}

func checkVectorRounding[T Half](t *testing.T, fractionBits int, infinity T) {
	t.Helper()
	var xs []float32
	for pattern := range int(infinity) - 1 {
		x, next := byDefinition(pattern, fractionBits), byDefinition(pattern+1, fractionBits)
		tie := x + (next-x)/2
		xs = append(xs, x, -x, math.Nextafter32(tie, 0), -tie, math.Nextafter32(tie, next))
	}
	format, got := infinity.format(), make([]uint16, len(xs))
	for level := range simd.EachLevel() {
		for i, x := range xs[:simd.ToHalves(got, xs, fractionBits == 7)] {
			if got[i] != format.round(x) {
				t.Fatalf("%T with SIMD %v: %v gives %#x, want %#x", infinity, level, x, got[i], format.round(x))
			}
		}
	}
}

func TestHalves(t *testing.T) {
	checkHalf(t, 10, Float16(0x7c00))
	checkHalf(t, 7, BFloat16(0x7f80))
}

func TestDrawsTakeNoHalfForAnInteger(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, draw := range map[string]func(){
		"binomial":       func() { DrawBinomial[BFloat16](r, 3, 0.5) },
		"geometric":      func() { DrawGeometric[Float16](r, 0.5) },
		"hypergeometric": func() { DrawHypergeometric[BFloat16](r, 3, 3, 2) },
		"int":            func() { DrawInt[Float16](r, 0, 3) },
		"logseries":      func() { DrawLogSeries[BFloat16](r, 0.5) },
		"negbinomial":    func() { DrawNegativeBinomial[Float16](r, 3, 0.5) },
		"poisson":        func() { DrawPoisson[BFloat16](r, 3) },
		"zeta":           func() { DrawZeta[Float16](r, 30) },
		"zipf":           func() { DrawZipf[BFloat16](r, 3, 1, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, name+": a Float16 or BFloat16 is a float") {
					t.Errorf("panic: %s", got)
				}
			}()
			draw()
		})
	}
}
