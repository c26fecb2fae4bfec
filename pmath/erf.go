package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Erf returns the error function of x, within 0.8 ulp.
func Erf(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return negateIfNegative(approx.Erf(math.Abs(x)), x)
}

// Erfc returns 1 − Erf(x), within 0.9 ulp, also where that is tiny or subnormal.
func Erfc(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return approx.Erfc(x)
}

// Erfinv returns the inverse of [Erf], within 1 ulp. It is ±Inf at ±1, and NaN beyond.
func Erfinv(x float64) float64 {
	if size := math.Abs(x); size < 1 {
		return negateIfNegative(approx.Erfinv(size), x)
	}
	return infiniteAtOne(x)
}
