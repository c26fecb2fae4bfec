package dist

import (
	"github.com/parand-go/parand/internal/numeric/approx"
)

// Lomax is the distribution with P(X > x) = (1 + x/scale)^−shape for x > 0: a [Pareto] shifted to
// start at 0, with no loss of precision there.
//
// Method: inversion of two words.
type Lomax[T Float] struct {
	inverted[T, *Lomax[T], lomax, *lomax]
}

// NewLomax returns the Lomax distribution with the given shape and scale.
//
//parand:distribution lomax shape scale=1
//parand:summary pareto moved to start at 0, which is NumPy's pareto
//parand:python pareto a:shape
//parand:range > 0
//parand:method inversion
//parand:words 2
//parand:numpy `pareto`
//parand:try s, 3
//parand:bench shape=3
func NewLomax[T Float](shape, scale T) (*Lomax[T], error) {
	d := new(Lomax[T])
	return finish(d, d.init(shape, scale), "lomax shape=%v scale=%v", shape, scale)
}

// DrawLomax draws one value of the distribution that [NewLomax] returns.
// It panics if a parameter is bad.
func DrawLomax[T Float, S Source](source S, shape, scale T) T {
	var d Lomax[T]
	check(d.init(shape, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Lomax[T]) init(shape, scale T) error {
	d.sampler = lomax{positiveUnless[T](scale == 0), 1 / float64(shape), float64(scale)}
	return either(checkShape("lomax", "shape", shape), checkNotNegative("lomax", "scale", scale))
}

type lomax struct {
	limits
	power, scale float64
}

// expm1End is where the range of approx.Expm1 ends.
const expm1End = 700

//simd:each
func (s *lomax) sample(w uint64) float64 {
	x := float64(s.power * standardExponential(w))
	if x > expm1End {
		return s.raise(s.scale, 1, x)
	}
	return s.clamp(float64(s.scale * approx.Expm1(x)))
}

func (s *lomax) bracket(w uint64) bracket {
	return s.raised(s.scale, s.power, roughExponential(w), -s.scale, roughExponentialError, true)
}
