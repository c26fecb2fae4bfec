package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/rough"
)

// Triangular is the distribution whose density rises in a line from low to mode, and falls
// in a line to high.
//
// Method: inversion of two words, measured from the end on the value's side of the mode.
//
// Range: low to high. Rounding can reach both.
type Triangular[T Float] struct {
	inverted[T, *Triangular[T], triangular, *triangular]
}

// NewTriangular returns the triangular distribution for low ≤ mode ≤ high.
//
//parand:distribution triangular low mode high
//parand:summary a triangle from low to high
//parand:python triangular left:low mode right:high
//parand:range low to high
//parand:method inversion
//parand:words 2
//parand:numpy `triangular`
//parand:gonum `Triangle`
//parand:try -1, x, 300
//parand:bench low=0 mode=1 high=3
func NewTriangular[T Float](low, mode, high T) (*Triangular[T], error) {
	d := new(Triangular[T])
	return finish(d, d.init(low, mode, high), "triangular low=%v mode=%v high=%v", low, mode, high)
}

// DrawTriangular draws one value of the distribution that [NewTriangular] returns.
// It panics if a parameter is bad.
func DrawTriangular[T Float, S Source](source S, low, mode, high T) T {
	var d Triangular[T]
	check(d.init(low, mode, high))
	return T(d.sampler.sample(source.Uint64()))
}

func (d *Triangular[T]) init(low, mode, high T) error {
	width := float64(high) - float64(low)
	switch {
	case !isFinite(low):
		return checkFinite("triangular", "low", low)
	case !isFinite(width) || width < 0:
		return paramErrorGiven("triangular", "high", high, "low = %v or a finite distance above it", low)
	case !isFinite(mode) || mode < low || mode > high:
		return paramError("triangular", "mode", mode, "a number from low to high")
	}
	rising, falling := (float64(mode)-float64(low))/orOne(width), (float64(high)-float64(mode))/orOne(width)
	d.sampler = triangular{limits{float64(low), float64(high)}, uint64(rising * 0x1p63), rising, falling, width}
	return nil
}

type triangular struct {
	limits
	mode            uint64  // as a fraction of 2^63
	rising, falling float64 // the shares of the two sides
	width           float64
}

// falls returns all ones if w lies past the mode, and else zero. Choosing by a mask spares a
// processor a branch that it cannot predict.
func (s *triangular) falls(w uint64) uint64 { return uint64(int64(s.mode-1-w>>1) >> 63) }

//simd:each
func (s *triangular) sample(w uint64) float64 {
	falls := s.falls(w)
	distance := math.Sqrt(fraction(w^falls) * choose(falls, s.falling, s.rising))
	return s.clamp(math.FMA(onSide(distance, ^falls), s.width, choose(falls, s.most, s.least)))
}

func (s *triangular) bracket(w uint64) bracket {
	falls := s.falls(w)
	square := float64(fraction(w^falls) * choose(falls, s.falling, s.rising))
	return s.relative(onSide(rough.Sqrt(square), ^falls), s.width, choose(falls, s.most, s.least), 2*rough.SqrtError, square > 0x1p-120)
}

// choose takes a mask of all ones for yes, or all zeros for no.
func choose(mask uint64, yes, no float64) float64 {
	return math.Float64frombits(math.Float64bits(yes)&mask | math.Float64bits(no)&^mask)
}
