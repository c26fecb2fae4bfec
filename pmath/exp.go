package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Exp returns e^x, within 1.1 ulp.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return approx.Exp(x)
}

// Exp32 returns e^x, within 1.1 ulp.
func Exp32(x float32) float32 {
	if math.IsNaN(float64(x)) {
		return x
	}
	return approx.Exp32(x)
}

// Expm1 returns e^x − 1, within 2 ulp, also where x is near zero.
func Expm1(x float64) float64 {
	switch {
	case x == 0 || math.IsNaN(x):
		return x
	case x < -700:
		return -1
	case x > 700:
		return approx.Exp(x)
	}
	return approx.Expm1(x)
}

// Exp2 returns 2^x, within 0.9 ulp. It is exact for an integer x from −1074 to 1023.
func Exp2(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return approx.BinaryExp(x)
}
