package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Gamma returns Γ(x), within 0.8 ulp, also near its poles and where it is subnormal.
// It is exact for the integers from 1 to 23, whose results a float64 can hold. It is
// ±Inf at ±0, and NaN at the negative integers and −Inf.
func Gamma(x float64) float64 {
	switch {
	case x < 0 && math.Floor(x) == x:
		return math.NaN()
	case !isFinite(x):
		return x
	}
	return approx.Gamma(x)
}
