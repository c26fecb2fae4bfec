package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Cbrt returns the cube root of x, within 0.51 ulp. A result that a float64 can hold is exact.
func Cbrt(x float64) float64 {
	switch size := math.Abs(x); {
	case isPositiveNormal(size):
		return negateIfNegative(approx.Cbrt(size), x)
	case size > 0 && size < 0x1p-1022:
		return negateIfNegative(float64(approx.Cbrt(float64(size*0x1p54))*0x1p-18), x)
	}
	return x
}

// Hypot returns √(p²+q²), within 0.8 ulp, also where the squares would overflow or
// underflow. A result that a float64 can hold is exact.
func Hypot(p, q float64) float64 {
	p, q = math.Abs(p), math.Abs(q)
	switch sum := p + q; {
	case sum > 0x1p-470 && sum < 0x1p500:
		return approx.Hypot(p, q)
	case p > math.MaxFloat64 || q > math.MaxFloat64:
		return math.Inf(1)
	case sum == 0 || math.IsNaN(sum):
		return sum
	case sum > 1:
		return float64(approx.Hypot(float64(p*0x1p-600), float64(q*0x1p-600)) * 0x1p600)
	}
	return float64(approx.Hypot(float64(p*0x1p700), float64(q*0x1p700)) * 0x1p-700)
}
