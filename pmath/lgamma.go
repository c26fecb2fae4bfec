package pmath

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Lgamma returns ln|Γ(x)|, the first result of [math.Lgamma].
//
// For x > 0 it is within 0.7 ulp, also near the zeros at 1 and 2. For x < 0 it is
// within 0.7 ulp or 0.7·2^−53, whichever is more, so the relative error is large
// near the zeros below −2.
func Lgamma(x float64) float64 {
	switch {
	case !isFinite(x):
		return x
	case x <= 0 && math.Floor(x) == x:
		return math.Inf(1)
	}
	return approx.Lgamma(x)
}
