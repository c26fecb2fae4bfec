package dist

import (
	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/rough"
)

// Logistic is the distribution of location + scale·z, where P(Z ≤ z) = 1/(1+e^−z).
//
// Method: inversion of two words.
//
// Range: |z| ends at 45.1.
type Logistic[T Float] struct {
	inverted[T, *Logistic[T], logistic, *logistic]
}

// NewLogistic returns the logistic distribution with the given location and scale.
//
//parand:distribution logistic location=0 scale=1
//parand:summary the logistic distribution
//parand:python logistic loc:location scale
//parand:range ±45.1 scales
//parand:method inversion
//parand:words 2
//parand:numpy `logistic`
//parand:gonum `Logistic`
//parand:try 1, x
func NewLogistic[T Float](location, scale T) (*Logistic[T], error) {
	d := new(Logistic[T])
	return finish(d, d.init(location, scale), "logistic location=%v scale=%v", location, scale)
}

// DrawLogistic draws one value of the distribution that [NewLogistic] returns.
// It panics if a parameter is bad.
func DrawLogistic[T Float, S Source](source S, location, scale T) T {
	var d Logistic[T]
	check(d.init(location, scale))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Logistic[T]) init(location, scale T) error {
	return place(&d.sampler.placement, "logistic", location, scale)
}

type logistic struct{ placement }

// excessOdds returns the odds against the nearer tail, less 1.
func excessOdds(w uint64) float64 { return float64(float64(2*fromMedian(w)) / nearerTail(w)) }

//simd:each
func (s *logistic) sample(w uint64) float64 { return s.at(onSide(approx.Log1p(excessOdds(w)), w)) }

func (s *logistic) bracket(w uint64) bracket {
	return s.absolute(rough.Log(rough.Quotient(float64(w)+0.5, float64(^w)+0.5), 0), 0x1p-43, true)
}
