package dist

import (
	"github.com/parand-go/parand/internal/numeric/rough"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Gumbel is the distribution of location + scale·z, where P(Z ≤ z) = exp(−e^−z). It is
// the law of a maximum.
//
// Method: inversion of two words, as minus the logarithm of an [Exponential].
//
// Range: z runs from −3.81 to 45.1. Its error is a few ulp of max(1, |z|).
type Gumbel[T Float] struct {
	inverted[T, *Gumbel[T], gumbel, *gumbel]
}

// NewGumbel returns the Gumbel distribution with the given location and scale.
//
//parand:distribution gumbel location=0 scale=1
//parand:summary the Gumbel distribution, of maxima
//parand:python gumbel loc:location scale
//parand:range −3.81 to 45.1 scales
//parand:method inversion
//parand:words 2
//parand:limits error of a few ulp of max(1, \|z\|)
//parand:numpy `gumbel`
//parand:gonum `GumbelRight`
//parand:try 1, x
func NewGumbel[T Float](location, scale T) (*Gumbel[T], error) {
	d := new(Gumbel[T])
	return finish(d, d.init(location, scale), "gumbel location=%v scale=%v", location, scale)
}

// DrawGumbel draws one value of the distribution that [NewGumbel] returns.
// It panics if a parameter is bad.
func DrawGumbel[T Float, S Source](source S, location, scale T) T {
	var d Gumbel[T]
	check(d.init(location, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Gumbel[T]) init(location, scale T) error {
	return place(&d.sampler.placement, "gumbel", location, scale)
}

type gumbel struct{ placement }

//simd:each
func (s *gumbel) sample(w uint64) float64 { return s.at(-approx.LogSum(0, standardExponential(^w))) }

func (s *gumbel) bracket(w uint64) bracket {
	return s.absolute(-rough.Log(roughExponential(^w), 0), logAwayError, isAwayFromZero(^w))
}
