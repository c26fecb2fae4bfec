package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// Wald is the inverse Gaussian distribution, with variance mean³/shape.
//
// Method: two words give a normal, whose square fixes two possible values, and two more
// pick one (Michael, Schucany and Haas, "Generating random variates using transformations
// with multiple roots", 1976). Both come from the greater root, so nothing cancels.
type Wald[T Float] struct {
	compound[T, *Wald[T], wald, *wald]
}

// NewWald returns the inverse Gaussian distribution with the given mean and shape, whose
// ratio is at most 1e300. NumPy calls the shape its scale.
//
//parand:distribution wald mean shape
//parand:summary the inverse Gaussian distribution
//parand:python wald mean scale:shape
//parand:range > 0
//parand:method Michael, Schucany and Haas's two roots
//parand:words 4
//parand:limits the ratio of mean and shape ≤ 1e300
//parand:numpy `wald`
//parand:try 2, s
//parand:bench mean=1 shape=2
func NewWald[T Float](mean, shape T) (*Wald[T], error) {
	d := new(Wald[T])
	err := d.init(mean, shape)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return waldCurves(float64(mean), float64(shape)) })
	return finish(d, err, "wald mean=%v shape=%v", mean, shape)
}

// DrawWald draws one value of the distribution that [NewWald] returns.
// It panics if a parameter is bad.
func DrawWald[T Float, S Source](source S, mean, shape T) T {
	var d Wald[T]
	check(d.init(mean, shape))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *Wald[T]) init(mean, shape T) error {
	if err := either(checkNotNegative("wald", "mean", mean), checkNotNegative("wald", "shape", shape)); err != nil || mean == 0 || shape == 0 {
		d.sampler = wald{}
		return err
	}
	ratio := float64(float64(mean) / float64(shape))
	if ratio > maxShape {
		return paramErrorGiven("wald", "shape", shape, "at least 1e-300 times mean = %v", mean)
	}
	d.sampler = wald{positive[T](), float64(mean), math.Sqrt(0.5 * ratio)}
	return nil
}

// waldCurves takes the value mean·e^s.
func waldCurves(mean, shape float64) []inversion.Curve {
	spread := max(math.Sqrt(0.5*mean/shape), 1e-150)
	return []inversion.Curve{inversion.Bell{
		LogDensity: func(s float64) float64 {
			z := pmath.Sinh(halved(s)) / spread
			return math.FMA(-z, z, -s/2)
		},
		Value: around(mean, pmath.Log(mean)),
		Width: min(1, spread),
	}.Curve()}
}

type wald struct {
	limits
	mean, spread float64
}

func (s *wald) pick(z float64, w uint64) float64 {
	y := math.Abs(z * s.spread)
	factor := math.FMA(y, y+math.Sqrt(math.FMA(y, y, 2)), 1)
	isGreater := uint64(int64(math.Float64bits(math.FMA(fraction(w), 1+factor, -1))) >> 63)
	return s.clamp(choose(isGreater, float64(s.mean*factor), s.mean/factor))
}

//simd:each
func (s *wald) sample(a, b uint64) float64 { return s.pick(standardNormal(a), b) }
