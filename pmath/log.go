package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Log returns the natural logarithm of x, within 1.5 ulp.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case x > math.MaxFloat64 || math.IsNaN(x):
		return x
	case x < 0x1p-1022:
		return approx.Log(float64(x*0x1p54), -54)
	}
	return approx.Log(x, 0)
}

// Log32 returns the natural logarithm of x, within 1 ulp.
func Log32(x float32) float32 {
	switch {
	case x >= 0x1p-126 && x <= math.MaxFloat32:
		return approx.Log32(x, 0)
	case x > 0 && x < 0x1p-126:
		return approx.Log32(float32(x*0x1p24), -24)
	case x == 0:
		return float32(math.Inf(-1))
	case x < 0:
		return float32(math.NaN())
	}
	return x
}

// Log1p returns the natural logarithm of 1+x, within 1.5 ulp, also where x is
// near zero.
func Log1p(x float64) float64 {
	switch {
	case x == 0:
		return x
	case x > -1 && x < 0x1p60:
		return approx.Log1p(x)
	}
	return Log(1 + x)
}

// Log2 returns the binary logarithm of x, within 0.6 ulp. It is exact for a power of two.
func Log2(x float64) float64 {
	switch {
	case isPositiveNormal(x):
		return approx.BinaryLog(x, 0)
	case x > 0 && x < 0x1p-1022:
		return approx.BinaryLog(float64(x*0x1p54), -54)
	}
	return Log(x)
}

// Log10 returns the decimal logarithm of x, within 0.6 ulp. It is n for the float64
// nearest to 10^n, unless that is subnormal.
func Log10(x float64) float64 {
	switch {
	case isPositiveNormal(x):
		return approx.DecimalLog(x, 0)
	case x > 0 && x < 0x1p-1022:
		return approx.DecimalLog(float64(x*0x1p54), -54)
	}
	return Log(x)
}

func isPositiveNormal(x float64) bool { return x >= 0x1p-1022 && x <= math.MaxFloat64 }
