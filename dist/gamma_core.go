package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/tables"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// A gammaCore gives a standard gamma as raised·e^−drop, which cannot underflow. The first
// is d·(1+t)³, for a normal t with standard deviation c, and is rejected with probability
// 1 − e^−y, where y is 3d times the integral of s³/(1+s) from 0 to t.
type gammaCore struct {
	c, d, squeeze float64
	invShape      float64 // 0 for a shape of 1 or more, which has no drop
}

// The low bits of the input start the uniform that decides. Nearly always they are enough.
const gammaSpareValues = 1 << 12

func newGammaCore(shape float64) (g gammaCore) {
	if g.d = shape - 1 + 2.0/3; shape < 1 {
		g.d, g.invShape = shape+2.0/3, 1/shape
	}
	// 0.1501 for 0.15 covers rounding.
	g.c, g.squeeze = (1.0/3)/math.Sqrt(g.d), float64(g.d*(0.1501*gammaSpareValues))
	return g
}

func (g *gammaCore) isSmall() bool { return g.invShape != 0 }

// greatest is more than any value.
func (g *gammaCore) greatest() float64 { return cubed(float64(8.3*g.c), g.d) }

func withoutSpare(w uint64) uint64 { return w&^(gammaSpareValues-1) | gammaSpareValues/2 }
func gammaSpare(w uint64) float64  { return float64(int32(w & (gammaSpareValues - 1))) }

func gammaNormal(table *tables.NormalTable64, w uint64) float64 {
	w = withoutSpare(w)
	return tables.Normal(table, tailOf(w), w)
}

// gammaSqueezes reports whether u is at least 0.15·d·t⁴·(5+t)/(1+t), in the unit of squeeze.
// That bounds y by the chord of 1/(1+s), and fails for fewer than 5% of values.
func gammaSqueezes[T Float](t, u, squeeze T) bool {
	square := T(t * t) //nolint:unconvert // forbids fusing
	return u*(t+1) >= squeeze*square*square*(t+5)
}

//simd:rare
func gammaRejects(t, d, u float64) bool {
	if t <= -1 {
		return true
	}
	// Jensen's inequality gives a least y, which settles most of what the squeeze leaves.
	square := float64(t * t)
	leading := float64(3 * d * square * square)
	if least := leading / math.FMA(t, 3.2, 4); u < least*math.FMA(least, -0.5, 1) {
		return true
	}
	var y float64
	if math.Abs(t) > 0x1p-5 {
		y = float64(3 * d * math.FMA(square, math.FMA(t, 1.0/3, -0.5), t-approx.Log1p(t)))
	} else { // that would cancel
		series := math.FMA(t, math.FMA(t, math.FMA(t, math.FMA(t, 1.0/12, -1.0/11), 1.0/10), -1.0/9), 1.0/8)
		y = float64(leading * math.FMA(t, math.FMA(t, math.FMA(t, math.FMA(t, series, -1.0/7), 1.0/6), -1.0/5), 1.0/4))
	}
	return u < -approx.Expm1(-approx.Clamp(y, 0, expm1End))
}

// cubed returns d·(1+t)³. For a small t, rounding 1+t would make two floats in three unreachable.
func cubed[T Float](t, d T) T {
	x := T((T((t+3)*t)+3)*t*d) + d //nolint:unconvert // forbids fusing
	if base := t + 1; t < -0.25 {
		x = T(base * base * base * d) //nolint:unconvert // as above
	}
	return x
}

// isExponential reports a shape of 1, which would be rejected the most.
func (g *gammaCore) isExponential() bool { return g.d == 2.0/3 && !g.isSmall() }

func (g *gammaCore) raised(w uint64) float64 {
	if g.isExponential() {
		return standardExponential(w)
	}
	return g.accepted(&tables.Normal64, w)
}

func (g *gammaCore) accepted(table *tables.NormalTable64, w uint64) float64 {
	x := w
	for attempt := uint32(0); ; attempt++ {
		t, spare := float64(gammaNormal(table, x)*g.c), gammaSpare(x)
		if gammaSqueezes(t, spare, g.squeeze) {
			return cubed(t, g.d)
		}
		next, rest := philox.Retry(w, 0, attempt)
		if x = next; !gammaRejects(t, g.d, float64((spare+fraction(rest))/gammaSpareValues)) {
			return cubed(t, g.d)
		}
	}
}

func (g *gammaCore) fillRaised(dst []float64, words []uint32) {
	if g.isExponential() {
		exponentials(dst, words)
		return
	}
	s := gamma64{&tables.Normal64, *g, 1}
	s.fill(dst, words)
}

// drop expands w apart from the retries of raised.
//
//simd:each
func (g *gammaCore) drop(w uint64) float64 {
	if !g.isSmall() {
		return 0
	}
	fresh, _ := philox.Retry(w, 1, 0)
	return float64(standardExponential(fresh) * g.invShape)
}

// A gammaRatio is the ratio of two gammas, each with a scale.
type gammaRatio struct {
	above, below           gammaCore
	aboveScale, belowScale float64
}

func (r *gammaRatio) isSmall() bool { return r.above.isSmall() || r.below.isSmall() }

// quotient takes raised values. Where it would overflow or underflow, a drop outweighs it.
func (r *gammaRatio) quotient(above, below float64) float64 {
	return approx.Clamp(float64(above*r.aboveScale)/float64(below*r.belowScale), math.SmallestNonzeroFloat64, math.MaxFloat64)
}

// fillRaised sets both raised values from each four words.
func (r *gammaRatio) fillRaised(above, below []float64, words []uint32) {
	var a, b wordBatch
	split(&a, &b, words, len(above))
	r.above.fillRaised(above, a[:])
	r.below.fillRaised(below, b[:])
}
