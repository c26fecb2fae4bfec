package dist

import (
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// NoncentralF is an [F] whose numerator is a [NoncentralChiSquare].
//
// Method: the value of F for the same four words, plus the noncentral part over the same denominator.
type NoncentralF[T Float] struct {
	compound[T, *NoncentralF[T], noncentralF, *noncentralF]
}

// NewNoncentralF returns the distribution with df1 degrees of freedom and a noncentrality nc in the
// numerator, and df2 degrees of freedom in the denominator.
//
//parand:distribution ncf df1 df2 nc
//parand:summary f with the noncentrality nc
//parand:python noncentral_f dfnum:df1 dfden:df2 nonc:nc
//parand:range > 0
//parand:method a noncentral chi-square divided by a gamma
//parand:words 4
//parand:limits nc ≤ 1e300
//parand:numpy `noncentral_f`
//parand:try 3, s, x
//parand:bench df1=5 df2=9 nc=3
func NewNoncentralF[T Float](df1, df2, nc T) (*NoncentralF[T], error) {
	d := new(NoncentralF[T])
	err := d.init(df1, df2, nc)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return fCurves(float64(df1), float64(df2), float64(nc)) })
	return finish(d, err, "ncf df1=%v df2=%v nc=%v", df1, df2, nc)
}

// DrawNoncentralF draws one value of the distribution that [NewNoncentralF] returns.
// It panics if a parameter is bad.
func DrawNoncentralF[T Float, S Source](source S, df1, df2, nc T) T {
	var d NoncentralF[T]
	check(d.init(df1, df2, nc))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *NoncentralF[T]) init(df1, df2, nc T) error {
	d.sampler = noncentralF{positive[T](), newMeanSquares(float64(df1), float64(df2)), float64(nc)}
	return either(either(checkShape("ncf", "df1", df1), checkShape("ncf", "df2", df2)), checkNoncentrality("ncf", nc))
}

//parand:sampler unfused
type noncentralF struct {
	limits
	meanSquares gammaRatio
	nc          float64
}

func (s *noncentralF) sample(a, b uint64) float64 {
	return s.finish(s.meanSquares.above.raised(a), s.meanSquares.below.raised(b), a, b)
}

//simd:each
func (s *noncentralF) finish(above, below float64, a, b uint64) float64 {
	r := &s.meanSquares
	w, _ := philox.Retry(a, b, 1)
	part := noncentralPart(s.nc, w, a, b)
	central, rest := r.quotient(above, below), s.quotient(part, below)
	if r.isSmall() {
		drop := r.below.drop(b)
		central, rest = timesExp(central, drop-r.above.drop(a)), timesExp(rest, drop)
	}
	return s.clamp(central + rest)
}

func (s *noncentralF) quotient(part, below float64) float64 {
	if part == 0 {
		return 0
	}
	return s.meanSquares.quotient(float64(0.5*part), below)
}

func (s *noncentralF) sampleEach(dst []float64, words []uint32) {
	var below batch
	s.meanSquares.fillRaised(dst, below[:len(dst)], words)
	s.finishEach(dst, dst, below[:], words)
}
