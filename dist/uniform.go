package dist

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/internal/simd"
	"github.com/parand-go/parand/pmath"
)

// Ends says which end points an interval includes.
type Ends int

// The three kinds of interval.
const (
	ClosedOpen Ends = iota // [low, high)
	OpenClosed             // (low, high]
	Open                   // (low, high)
)

// Uniform is the uniform distribution on an interval.
//
// Method: the top 24 bits of one word for float32, or the top 53 of two for
// float64, give an integer k. With ε = 2^-24 or 2^-53, u is k·ε in [0, 1),
// (k+1)·ε in (0, 1], or k·ε with k made odd in (0, 1). The value is
// low + u·(high−low), rounded once and moved inside the interval if rounding
// reached an excluded end.
type Uniform[T Float] struct {
	builtin
	isUnit bool // from 0 to 1, where the value is u
	single uniform32
	double uniform64
}

// NewUniform returns the uniform distribution on [low, high).
func NewUniform[T Float](low, high T) (*Uniform[T], error) {
	return NewUniformEnds(low, high, ClosedOpen)
}

// NewUniformEnds returns the uniform distribution between low and high, with
// the given ends. The interval must hold a value, and its width must be finite.
func NewUniformEnds[T Float](low, high T, ends Ends) (*Uniform[T], error) {
	least, most := low, high
	if ends != ClosedOpen {
		least = nextAfter(low, high)
	}
	if ends != OpenClosed {
		most = nextAfter(high, low)
	}
	switch {
	case ends < ClosedOpen || ends > Open:
		return nil, paramError("uniform", "ends", ends, "ClosedOpen, OpenClosed or Open")
	case !isFinite(low):
		return nil, paramError("uniform", "low", low, "a finite number")
	case !isFinite(high) || high <= low:
		return nil, paramError("uniform", "high", high, fmt.Sprintf("a finite number above low = %v", low))
	case least > most:
		return nil, paramError("uniform", "high", high, fmt.Sprintf("room for a %T above low = %v", low, low))
	case !isFinite(high - low):
		return nil, paramError("uniform", "high", high, fmt.Sprintf("high − low to fit a %T, with low = %v", low, low))
	}

	least, most = withoutNegativeZero(least), withoutNegativeZero(most)
	keep, add := uint64(math.MaxUint64), uint64(0)
	if ends != ClosedOpen {
		add = 1
	}
	if ends == Open {
		keep--
	}
	d := &Uniform[T]{isUnit: low == 0 && high == 1}
	d.single = uniform32{unit32{uint32(keep), uint32(add)}, float32(high - low), float32(low), float32(least), float32(most)}
	d.double = uniform64{unit64{keep, add}, float64(high - low), float64(low), float64(least), float64(most)}
	switch single := sizeOf[T]() == 4; {
	case single && d.isUnit:
		d.builtin = newBuiltin(d, &d.single.unit, 1)
	case single:
		d.builtin = newBuiltin(d, &d.single, 1)
	case d.isUnit:
		d.builtin = newBuiltin(d, &d.double.unit, 2)
	default:
		d.builtin = newBuiltin(d, &d.double, 2)
	}
	return d, nil
}

func withoutNegativeZero[T Float](x T) T {
	if x == 0 {
		return 0
	}
	return x
}

func nextAfter[T Float](x, toward T) T {
	if sizeOf[T]() == 4 {
		return T(math.Nextafter32(float32(x), float32(toward)))
	}
	return T(math.Nextafter(float64(x), float64(toward)))
}

// Map implements [Distribution].
func (d *Uniform[T]) Map(dst []T, words []uint32) {
	switch single := sizeOf[T]() == 4; {
	case single && d.isUnit:
		d.single.unit.fill(as[float32](dst), words)
	case single:
		d.single.fill(as[float32](dst), words)
	case d.isUnit:
		d.double.unit.fill(as[float64](dst), words)
	default:
		d.double.fill(as[float64](dst), words)
	}
}

// unit32 and unit64 give u. The kind of interval decides keep and add.
type (
	unit32 struct{ keep, add uint32 }
	unit64 struct{ keep, add uint64 }
)

func (s *unit32) sample(w uint32) float32 {
	return float32(float32(int32(w>>8&s.keep+s.add)) * 0x1p-24)
}
func (s *unit64) sample(w uint64) float64 {
	return float64(float64(int64(w>>11&s.keep+s.add)) * 0x1p-53)
}

func (s *unit32) fill(dst []float32, words []uint32) {
	for i := simd.Unit32(dst, words, s.keep, s.add); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

func (s *unit64) fill(dst []float64, words []uint32) {
	for i := simd.Unit64(dst, words, s.keep, s.add); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}

type uniform32 struct {
	unit                    unit32
	width, low, least, most float32
}

func (s *uniform32) sample(w uint32) float32 {
	return approx.Clamp32(pmath.FMA32(s.unit.sample(w), s.width, s.low), s.least, s.most)
}

func (s *uniform32) fill(dst []float32, words []uint32) {
	for i := simd.Uniform32(dst, words, s.unit.keep, s.unit.add, s.width, s.low, s.least, s.most); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

type uniform64 struct {
	unit                    unit64
	width, low, least, most float64
}

func (s *uniform64) sample(w uint64) float64 {
	return approx.Clamp(math.FMA(s.unit.sample(w), s.width, s.low), s.least, s.most)
}

func (s *uniform64) fill(dst []float64, words []uint32) {
	for i := simd.Uniform64(dst, words, s.unit.keep, s.unit.add, s.width, s.low, s.least, s.most); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}
