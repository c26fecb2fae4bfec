package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// NormalCDF returns the probability that a standard normal value is at most z,
// within 0.9 ulp, also where that is subnormal. It is 0 at −Inf and 1 at +Inf.
// For the upper tail use NormalCDF(-z), which keeps the digits that
// 1 - NormalCDF(z) loses.
func NormalCDF(z float64) float64 {
	if math.IsNaN(z) {
		return z
	}
	return approx.NormalCDF(z)
}

// NormalQuantile returns the inverse of [NormalCDF], within 0.7 ulp, also for a
// subnormal p. It is −Inf at 0, +Inf at 1, and NaN outside [0, 1].
func NormalQuantile(p float64) float64 {
	switch {
	case p > 0 && p < 1:
		return approx.NormalQuantile(p)
	case p == 0:
		return math.Inf(-1)
	case p == 1:
		return math.Inf(1)
	}
	return math.NaN()
}
