package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Pow returns x^y, within 0.8 ulp. A result that a float64 can hold is exact.
func Pow(x, y float64) float64 {
	whole := math.Floor(y) == y
	switch {
	case y == 0 || x == 1:
		return 1
	case math.IsNaN(x) || math.IsNaN(y), x < 0 && x >= -math.MaxFloat64 && !whole:
		return math.NaN()
	}
	power := powMagnitude(math.Abs(x), y)
	if odd := whole && 2*math.Floor(0.5*y) != y; odd {
		return math.Copysign(power, x)
	}
	return power
}

// powMagnitude returns x^y for x ≥ 0 and y ≠ 0.
func powMagnitude(x, y float64) float64 {
	switch {
	case x == 1:
		return 1
	case x > 0 && isFinite(x) && isFinite(y):
		return approx.Pow(x, y)
	case (x > 1) == (y > 0):
		return math.Inf(1)
	}
	return 0
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
