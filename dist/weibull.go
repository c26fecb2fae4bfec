package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/rough"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// Weibull is the distribution with P(X > x) = exp(−(x/scale)^shape) for x > 0.
//
// Method: inversion of two words, as a power of an [Exponential].
type Weibull[T Float] struct {
	inverted[T, *Weibull[T], weibull, *weibull]
}

// NewWeibull returns the Weibull distribution with the given shape and scale.
//
//parand:distribution weibull shape scale=1
//parand:summary the Weibull distribution
//parand:python weibull a:shape
//parand:range > 0
//parand:method inversion
//parand:words 2
//parand:numpy `weibull`
//parand:gonum `Weibull`
//parand:try s, 3
//parand:bench shape=1.5
func NewWeibull[T Float](shape, scale T) (*Weibull[T], error) {
	d := new(Weibull[T])
	return finish(d, d.init(shape, scale), "weibull shape=%v scale=%v", shape, scale)
}

// DrawWeibull draws one value of the distribution that [NewWeibull] returns.
// It panics if a parameter is bad.
func DrawWeibull[T Float, S Source](source S, shape, scale T) T {
	var d Weibull[T]
	check(d.init(shape, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Weibull[T]) init(shape, scale T) error {
	d.sampler = weibull{positiveUnless[T](shape == 0 || scale == 0), 1 / orOne(shape), float64(scale), 1}
	return either(checkShapeOrZero("weibull", "shape", shape), checkNotNegative("weibull", "scale", scale))
}

// NewRayleigh returns the distribution of the length of a vector of two normals with standard
// deviation scale. It is a Weibull of shape 2.
//
//parand:distribution rayleigh scale=1
//parand:summary the length of a vector of two normals
//parand:range > 0
//parand:method a Weibull
//parand:words 2
//parand:numpy `rayleigh`
//parand:try s
func NewRayleigh[T Float](scale T) (*Weibull[T], error) {
	d := new(Weibull[T])
	return finish(d, d.initRayleigh(scale), "rayleigh scale=%v", scale)
}

// DrawRayleigh draws one value of the distribution that [NewRayleigh] returns.
// It panics if a parameter is bad.
func DrawRayleigh[T Float, S Source](source S, scale T) T {
	var d Weibull[T]
	check(d.initRayleigh(scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Weibull[T]) initRayleigh(scale T) error {
	d.sampler = weibull{positiveUnless[T](scale == 0), 0.5, float64(scale), 2}
	return checkNotNegative("rayleigh", "scale", scale)
}

func (d *Weibull[T]) traits() info {
	if d.sampler.power == 0.5 {
		return info{Sampler: &d.sampler, Faster: (*rayleigh)(&d.sampler)}
	}
	return info{Sampler: &d.sampler}
}

// weibull gives scale·(stretch·E)^power. Only a square root has a stretch other than 1.
type weibull struct {
	limits
	power, scale, stretch float64
}

func (s *weibull) root(e float64) float64 { return s.clamp(float64(s.scale * math.Sqrt(s.stretch*e))) }

//simd:each
func (s *weibull) sample(w uint64) float64 {
	e := standardExponential(w)
	if s.power == 0.5 {
		return s.root(e)
	}
	return s.raise(s.scale, s.power, approx.LogSum(0, e))
}

func (s *weibull) bracket(w uint64) bracket {
	return s.raised(s.scale, s.power, rough.Log(roughExponential(w), 0), 0, logAwayError, both(isAwayFromZero(w), s.stretch == 1))
}

// A rayleigh is a weibull whose power is a square root.
type rayleigh weibull

func (s *rayleigh) sample(w uint64) float64 { return (*weibull)(s).root(standardExponential(w)) }

func (s *rayleigh) bracket(w uint64) bracket {
	return s.relative(rough.Sqrt(roughExponential(w)), float64(s.scale*math.Sqrt(s.stretch)), 0, awayError/2+2*rough.SqrtError, isAwayFromZero(w))
}
