package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// NoncentralChiSquare is the distribution of a sum of df squared normals of variance 1, whose
// squared means add up to nc. df need not be whole.
//
// Method: four words give a central chi-square, plus a term for the noncentrality. The term is a
// sum over the events of a Poisson process that runs until time nc. It is 0 if the first event
// comes after nc. Otherwise it is the sum of the squares of two normals, one of which is shifted by
// the square root of the time left.
type NoncentralChiSquare[T Float] struct {
	compound[T, *NoncentralChiSquare[T], noncentralChiSquare, *noncentralChiSquare]
}

// NewNoncentralChiSquare returns the distribution with df degrees of freedom and a
// noncentrality nc from 0 to 1e300. With df = 0 it gives 0 with the probability e^(−nc/2).
//
//parand:distribution ncchisquare df nc
//parand:summary chisquare with the noncentrality nc
//parand:python noncentral_chisquare df nonc:nc
//parand:range > 0, or ≥ 0 if df = 0
//parand:method a gamma and two normals
//parand:words 4
//parand:limits nc ≤ 1e300
//parand:numpy `noncentral_chisquare`
//parand:try s, x
//parand:bench df=5 nc=3
func NewNoncentralChiSquare[T Float](df, nc T) (*NoncentralChiSquare[T], error) {
	d := new(NoncentralChiSquare[T])
	err := d.init(df, nc)
	d.inverse = newTableInverse[T](d, d.sampler.central.limits, func() []inversion.Curve {
		return mixedShape{halved(max(float64(df), minShape)), halved(float64(nc))}.gammaCurves(2)
	})
	return finish(d, err, "ncchisquare df=%v nc=%v", df, nc)
}

// DrawNoncentralChiSquare draws one value of the distribution that [NewNoncentralChiSquare] returns.
// It panics if a parameter is bad.
func DrawNoncentralChiSquare[T Float, S Source](source S, df, nc T) T {
	var d NoncentralChiSquare[T]
	check(d.init(df, nc))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *NoncentralChiSquare[T]) init(df, nc T) error {
	central := gamma{positive[T](), newGammaCore(float64(0.5 * float64(df))), 2}
	if df == 0 { // the least shape's values underflow
		central.least, central.core = 0, newGammaCore(minShape)
	}
	d.sampler = noncentralChiSquare{central, float64(nc)}
	return either(checkShapeOrZero("ncchisquare", "df", df), checkNoncentrality("ncchisquare", nc))
}

func checkNoncentrality[T Float](distribution string, nc T) error {
	if !(nc >= 0 && float64(nc) <= maxShape) {
		return paramError(distribution, "nc", nc, "0 to 1e300")
	}
	return nil
}

//parand:sampler unfused
type noncentralChiSquare struct {
	central gamma
	nc      float64
}

func (s *noncentralChiSquare) sample(a, b uint64) float64 {
	return s.finish(s.central.core.raised(a), a, b)
}

//simd:each
func (s *noncentralChiSquare) finish(raised float64, a, b uint64) float64 {
	return s.central.clamp(s.central.finish(raised, a) + noncentralPart(s.nc, b, a, b))
}

func (s *noncentralChiSquare) sampleEach(dst []float64, words []uint32) {
	var a, b wordBatch
	split(&a, &b, words, len(dst))
	s.central.core.fillRaised(dst, a[:])
	s.finishEach(dst, dst, words)
}

// noncentralPart takes 64 bits from w, and expands a and b for the rest.
func noncentralPart(nc float64, w, a, b uint64) float64 {
	x, y := philox.Retry(a, b, 0)
	return afterFirstEvent(nc, standardExponential(w), standardNormal(x), standardNormal(y))
}

func afterFirstEvent(nc, wait, z1, z2 float64) float64 {
	left := math.FMA(-2, wait, nc)
	moved := z1 + math.Sqrt(math.Abs(left))
	return choose(uint64(int64(math.Float64bits(left))>>63), 0, math.FMA(moved, moved, z2*z2))
}
