package pmath_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/parand-go/parand/pmath"
)

var (
	inf          = math.Inf(1)
	zerosAndNaNs = []float64{0, math.Copysign(0, -1), inf, -inf, math.NaN()}
)

func TestSpecialCasesMatchMath(t *testing.T) {
	const most = math.MaxFloat64
	lgamma := func(x float64) float64 { y, _ := math.Lgamma(x); return y }
	cdf := func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }
	quantile := func(p float64) float64 { return math.Sqrt2 * math.Erfinv(2*p-1) }
	for name, c := range map[string]struct {
		std  func(float64) float64
		more []float64
	}{
		"exp":      {math.Exp, []float64{-800, -most, 710, 1e300}},
		"exp32":    {math.Exp, []float64{-800, -most, 800}},
		"expm1":    {math.Expm1, []float64{-800, -most, 710, 5e-324}},
		"log":      {math.Log, []float64{-800, -most, 1, -5e-324}},
		"log32":    {math.Log, []float64{-800, -most, 1, -0x1p-149}},
		"log1p":    {math.Log1p, []float64{-800, -most, -1, 5e-324}},
		"sin":      {math.Sin, []float64{5e-324, -1e-200}},
		"sin32":    {math.Sin, []float64{0x1p-149, -0x1p-60}},
		"cos":      {math.Cos, []float64{5e-324, -1e-200}},
		"cos32":    {math.Cos, []float64{0x1p-149, -0x1p-60}},
		"tan":      {math.Tan, []float64{5e-324, -1e-200}},
		"lgamma":   {lgamma, []float64{1, 2, -1, -800, -0x1p52, -most, 2.6e305, 1e307, 1e308, most}},
		"cdf":      {cdf, []float64{-39, -most, 9, most}},
		"quantile": {quantile, []float64{0.5, 1, -0x1p-52, 1 + 0x1p-52, most}},
		"erf":      {math.Erf, []float64{6, -6, most, -most}},
		"erfc":     {math.Erfc, []float64{5e-324, -6, 28, most, -most}},
		"erfinv":   {math.Erfinv, []float64{1, -1, 1 + 0x1p-52, -most}},
		"sinh":     {math.Sinh, []float64{5e-324, -1e-200, 710.476, -711}},
		"cosh":     {math.Cosh, []float64{5e-324, -1e-200, 710.476, -711, most, -most}},
		"tanh":     {math.Tanh, []float64{5e-324, -1e-200, 20, most, -most}},
		"asinh":    {math.Asinh, []float64{5e-324, -1e-200}},
		"acosh":    {math.Acosh, []float64{1, 1 - 0x1p-53, -1, -most}},
		"atanh":    {math.Atanh, []float64{5e-324, 1, -1, 1 + 0x1p-52, -most}},
		"asin":     {math.Asin, []float64{5e-324, 1, -1, 1 + 0x1p-52, -most}},
		"acos":     {math.Acos, []float64{5e-324, 1, -1, 1 + 0x1p-52, -most}},
		"atan":     {math.Atan, []float64{5e-324, most, -most}},
		"cbrt":     {math.Cbrt, []float64{5e-324, 1, -8}},
		"log2":     {math.Log2, []float64{1, -1, -5e-324, -most}},
		"log10":    {math.Log10, []float64{1, -1, -5e-324, -most}},
		"exp2":     {math.Exp2, []float64{5e-324, 1024, -1075, most, -most}},
		"gamma":    {math.Gamma, []float64{5e-324, -5e-324, -1, -41, -200.5, -201.5, 0.5 - 0x1p52, -0x1p52, -most, 171.63, most}},
	} {
		for _, x := range slices.Concat(zerosAndNaNs, c.more) {
			if got, want := functions[name].ours(x, 0), c.std(x); !sameValue(got, want) {
				t.Errorf("%s(%g) = %g, want %g", name, x, got, want)
			}
		}
	}
}

func TestSpecialPairsMatchMath(t *testing.T) {
	special := slices.Concat(zerosAndNaNs, []float64{1, -1})
	others := slices.Clone(special)
	for _, x := range []float64{5e-324, 0.5, 1.5, 2, 3, 0x1p53 - 1, 0x1p53, math.MaxFloat64} {
		others = append(others, x, -x)
	}
	check := func(name string, std function, x, y float64) {
		if got, want := functions[name].ours(x, y), std(x, y); !sameValue(got, want) {
			t.Errorf("%s(%g, %g) = %g, want %g", name, x, y, got, want)
		}
	}
	for _, other := range others {
		for _, x := range special {
			check("pow", math.Pow, x, other)
		}
		for _, x := range zerosAndNaNs {
			check("pow", math.Pow, other, x)
			check("atan2", math.Atan2, x, other)
			check("atan2", math.Atan2, other, x)
			check("hypot", math.Hypot, x, other)
			check("hypot", math.Hypot, other, x)
		}
	}
	for _, pair := range [][2]float64{
		{-2, 0.5}, {-2, 5e-324}, {2, 1024}, {-2, 1025}, {2, -1076}, {-2, -1077}, {-3, 0x1p53 - 1},
		{10, math.MaxFloat64}, {10, -math.MaxFloat64}, {-0.1, math.MaxFloat64},
	} {
		check("pow", math.Pow, pair[0], pair[1])
	}
	check("hypot", math.Hypot, math.MaxFloat64, -math.MaxFloat64)
}

func TestPowIsExactWherePossible(t *testing.T) {
	check := func(x, y, want float64) {
		if got := pmath.Pow(x, y); got != want {
			t.Errorf("Pow(%x, %g) = %x, want %x", x, y, got, want)
		}
	}
	for k := -1074; k <= 1023; k++ {
		check(2, float64(k), math.Ldexp(1, k))
		check(0.25, float64(-k)/2, math.Ldexp(1, k))
	}
	for base := int64(-300); base <= 300; base++ {
		for n := range int64(40) {
			power := new(big.Int).Exp(big.NewInt(base), big.NewInt(n), nil)
			if want, accuracy := power.Float64(); accuracy == big.Exact {
				check(float64(base), float64(n), want)
			}
		}
	}
	check(math.MaxFloat64, 1, math.MaxFloat64)
	r := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		x := math.Float64frombits(r.Uint64N(math.Float64bits(inf)))
		check(x, 1, x)
		root := math.Ldexp(float64(r.IntN(1<<26)), r.IntN(1000)-537)
		check(root*root, 0.5, root)
		check(root, 2, root*root)
	}
}
