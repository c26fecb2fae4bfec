package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Sinh returns the hyperbolic sine of x, within 0.9 ulp.
func Sinh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return negateIfNegative(approx.Sinh(math.Abs(x)), x)
}

// Cosh returns the hyperbolic cosine of x, within 0.8 ulp.
func Cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return approx.Cosh(math.Abs(x))
}

// Tanh returns the hyperbolic tangent of x, within 0.9 ulp.
func Tanh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return negateIfNegative(approx.Tanh(math.Abs(x)), x)
}

// Asinh returns the inverse of [Sinh], within 0.6 ulp.
func Asinh(x float64) float64 {
	if !isFinite(x) {
		return x
	}
	return negateIfNegative(approx.Asinh(math.Abs(x)), x)
}

// Acosh returns the inverse of [Cosh], within 0.6 ulp. It is NaN below 1.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x == 1:
		return 0
	case !isFinite(x):
		return x
	}
	return approx.Acosh(x)
}

// Atanh returns the inverse of [Tanh], within 0.6 ulp. It is ±Inf at ±1, and NaN beyond.
func Atanh(x float64) float64 {
	if size := math.Abs(x); size < 1 {
		return negateIfNegative(approx.Atanh(size), x)
	}
	return infiniteAtOne(x)
}

// infiniteAtOne returns ±Inf for ±1, and NaN for any other x.
func infiniteAtOne(x float64) float64 {
	if math.Abs(x) == 1 {
		return math.Copysign(math.Inf(1), x)
	}
	return math.NaN()
}
