package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/inversion"
	"github.com/parand-go/parand/pmath"
)

// Beta is the distribution with density proportional to x^(a−1)·(1−x)^(b−1) for 0 < x < 1.
//
// Method: four words give two values of [Gamma], and the result is the first one's share of their
// sum. Their ratio is formed from logarithms where either could underflow.
//
// Range: it stays inside (0, 1), so a value that would round to 0 or 1 becomes the nearest float
// inside.
type Beta[T Float] struct {
	compound[T, *Beta[T], beta, *beta]
}

// NewBeta returns the beta distribution with the shapes a and b. If a is 0 it gives 0, and if b is 0 it gives 1.
//
//parand:distribution beta a b
//parand:summary the beta distribution, between 0 and 1
//parand:range (0, 1)
//parand:method two gammas
//parand:words 4
//parand:numpy `beta`
//parand:gonum `Beta`
//parand:try s, 0.5
//parand:bench a=2 b=5
func NewBeta[T Float](a, b T) (*Beta[T], error) {
	d := new(Beta[T])
	err := d.init(a, b)
	d.inverse = newTableInverse[T](d, d.sampler.limits, func() []inversion.Curve { return betaCurves(float64(a), float64(b)) })
	return finish(d, err, "beta a=%v b=%v", a, b)
}

// DrawBeta draws one value of the distribution that [NewBeta] returns.
// It panics if a parameter is bad.
func DrawBeta[T Float, S Source](source S, a, b T) T {
	var d Beta[T]
	check(d.init(a, b))
	return T(d.sampler.sample(take(source, 4)))
}

func (d *Beta[T]) init(a, b T) error {
	d.sampler = beta{insideUnit[T](), gammaRatio{newGammaCore(orOne(b)), newGammaCore(orOne(a)), 1, 1}}
	switch {
	case a == 0 && b == 0:
		return paramError("beta", "b", b, "a number > 0 where a is 0")
	case a == 0:
		d.sampler.limits = limits{}
	case b == 0:
		d.sampler.limits = limits{1, 1}
	}
	return either(checkShapeOrZero("beta", "a", a), checkShapeOrZero("beta", "b", b))
}

func betaCurves(a, b float64) []inversion.Curve {
	oddsAt := around(a/b, pmath.Log(a)-pmath.Log(b))
	return mixedShape{a: a}.oddsCurves(b, func(s float64) inversion.Value {
		v := oddsAt(s)
		odds := v.Anchor + v.Offset
		if odds > 1 {
			return inversion.Value{Anchor: 1, Offset: -1 / (1 + odds)}
		}
		return inversion.Value{Offset: odds / (1 + odds)}
	})
}

//parand:sampler unpooled unfused
type beta struct {
	limits
	odds gammaRatio
}

// share returns x/(x + y·root²). The root is that of the ratio of the drops.
func (s *beta) share(x, y, root float64) float64 {
	odds := float64(s.odds.quotient(y, x) * root * root)
	if odds >= math.MaxFloat64 { // but floats reach further below 1 than above it
		return s.tinyShare(x, y, root)
	}
	share := 1 / (1 + odds)
	if odds < 0x1p-10 { // rounding that sum would lose every other value near 1
		share = 1 - float64(odds*share)
	}
	return s.clamp(share)
}

//simd:rare
func (s *beta) tinyShare(x, y, root float64) float64 {
	if root > 0x1p700 {
		return s.least
	}
	return s.clamp(x / y / root / root)
}

func (s *beta) sample(a, b uint64) float64 {
	return s.finish(s.odds.above.raised(a), s.odds.below.raised(b), a, b)
}

//simd:each
func (s *beta) finish(y, x float64, a, b uint64) float64 {
	r, root := &s.odds, 1.0
	if r.isSmall() {
		root = approx.PositiveExp(float64(0.5 * (r.below.drop(b) - r.above.drop(a))))
	}
	return s.share(x, y, root)
}

func (s *beta) sampleEach(dst []float64, words []uint32) {
	var xs batch
	s.odds.fillRaised(dst, xs[:len(dst)], words)
	s.finishEach(dst, dst, xs[:], words)
}
