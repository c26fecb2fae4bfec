package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/rough"
)

// Cauchy is the distribution of location + scale·z, where z has density 1/(π(1+z²)).
//
// Method: inversion of two words, as a ratio of sines that keeps its precision in the tails.
//
// Range: |z| ends at 1.2e19.
type Cauchy[T Float] struct {
	inverted[T, *Cauchy[T], cauchy, *cauchy]
}

// NewCauchy returns the Cauchy distribution with the given location and scale.
//
//parand:distribution cauchy location=0 scale=1
//parand:summary the Cauchy (Lorentz) distribution
//parand:python cauchy loc:location scale
//parand:range ±1.2e19 scales
//parand:method inversion
//parand:words 2
//parand:numpy `standard_cauchy`
//parand:try 1, x
func NewCauchy[T Float](location, scale T) (*Cauchy[T], error) {
	d := new(Cauchy[T])
	return finish(d, d.init(location, scale), "cauchy location=%v scale=%v", location, scale)
}

// DrawCauchy draws one value of the distribution that [NewCauchy] returns.
// It panics if a parameter is bad.
func DrawCauchy[T Float, S Source](source S, location, scale T) T {
	var d Cauchy[T]
	check(d.init(location, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Cauchy[T]) init(location, scale T) error {
	return place(&d.sampler.placement, "cauchy", location, scale)
}

type cauchy struct{ placement }

func standardCauchy(w uint64) float64 {
	return onSide(approx.SinPi(fromMedian(w))/approx.SinPi(nearerTail(w)), w)
}

//simd:each
func (s *cauchy) sample(w uint64) float64 { return s.at(standardCauchy(w)) }

// bracket leaves out 2^-16 of each tail. Elsewhere, rounding u − ½ changes z by a relative 2^-39 at most.
func (s *cauchy) bracket(w uint64) bracket {
	z := rough.TanPi(math.FMA(float64(int64(w^1<<63)), 0x1p-64, 0x1p-65))
	return s.relative(z, s.scale, s.location, rough.TanPiError+0x1.2p-39, uint32(w>>32)+1<<16 >= 1<<17)
}
