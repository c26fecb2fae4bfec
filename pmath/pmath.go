// Package pmath provides elementary functions that return the same bits on
// every processor and GPU.
//
// The functions of package math do not: they use different code on different
// architectures. These use only integer operations and IEEE 754 addition,
// multiplication, division and fused multiply-add, which have one right answer.
// Only the sign and payload of a NaN may differ between machines.
//
// Each function states a bound on its error in units in the last place (ulp),
// which the tests check against values from mpmath. Special cases are those of
// package math.
package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/approx"
)

// FMA32 returns x*y+z with one rounding. Converting the result of [math.FMA]
// to float32 would round twice.
func FMA32(x, y, z float32) float32 { return approx.FMA32(x, y, z) }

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
