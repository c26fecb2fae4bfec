package dist

import (
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// F is the distribution of the ratio of two chi-squares, each divided by its degrees of freedom.
//
// Method: four words give two values of [Gamma], as for [Beta].
type F[T Float] struct {
	compound[T, *F[T], fisher, *fisher]
}

// NewF returns the F distribution with df1 degrees of freedom in the numerator and df2 in the
// denominator.
//
//parand:distribution f df1 df2
//parand:summary the ratio of two mean squares
//parand:python f dfnum:df1 dfden:df2
//parand:range > 0
//parand:method two gammas
//parand:words 4
//parand:numpy `f`
//parand:gonum `F`
//parand:try s, 5
//parand:bench df1=5 df2=9
func NewF[T Float](df1, df2 T) (*F[T], error) {
	d := new(F[T])
	err := d.init(df1, df2)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return fCurves(float64(df1), float64(df2), 0) })
	return finish(d, err, "f df1=%v df2=%v", df1, df2)
}

// DrawF draws one value of the distribution that [NewF] returns.
// It panics if a parameter is bad.
func DrawF[T Float, S Source](source S, df1, df2 T) T {
	var d F[T]
	check(d.init(df1, df2))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *F[T]) init(df1, df2 T) error {
	d.sampler = fisher{positive[T](), newMeanSquares(float64(df1), float64(df2))}
	return either(checkShape("f", "df1", df1), checkShape("f", "df2", df2))
}

func fCurves(df1, df2, nc float64) []inversion.Curve {
	return mixedShape{halved(df1), halved(nc)}.oddsCurves(halved(df2), around((df1+nc)/df1, pmath.Log(df1+nc)-pmath.Log(df1)))
}

func newMeanSquares(df1, df2 float64) gammaRatio {
	return gammaRatio{newGammaCore(float64(0.5 * df1)), newGammaCore(float64(0.5 * df2)), 2 / df1, 2 / df2}
}

//parand:sampler unfused
type fisher struct {
	limits
	meanSquares gammaRatio
}

func (s *fisher) sample(a, b uint64) float64 {
	return s.finish(s.meanSquares.above.raised(a), s.meanSquares.below.raised(b), a, b)
}

//simd:each
func (s *fisher) finish(above, below float64, a, b uint64) float64 {
	r := &s.meanSquares
	x := r.quotient(above, below)
	if r.isSmall() {
		x = timesExp(x, r.below.drop(b)-r.above.drop(a))
	}
	return s.clamp(x)
}

func (s *fisher) sampleEach(dst []float64, words []uint32) {
	var below batch
	s.meanSquares.fillRaised(dst, below[:len(dst)], words)
	s.finishEach(dst, dst, below[:], words)
}
