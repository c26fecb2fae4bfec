package dist

import (
	"math"
	"math/bits"
	"strconv"

	"github.com/parand-go/parand/internal/numeric/simd"
)

// Ends says which end points an interval includes.
type Ends int

// The three kinds of interval.
const (
	ClosedOpen Ends = iota // [low, high)
	OpenClosed             // (low, high]
	Open                   // (low, high)
)

// String returns the command line's name: "closed-open", "open-closed" or "open".
func (e Ends) String() string {
	if e < ClosedOpen || e > Open {
		return "Ends(" + strconv.Itoa(int(e)) + ")"
	}
	return [...]string{"closed-open", "open-closed", "open"}[e]
}

const uniformCall = "uniform low=%v high=%v ends=%v"

// Uniform is the uniform distribution on an interval.
//
// Method: the values are the multiples of a step that lie in the interval, where
// the step is the widest gap between floats there. All are exact, so no rounding
// can favour some or reach an excluded end. One word for float32, or two for
// float64, pick one of them as [Int] does, with a probability within 2^-32 or
// 2^-64 of its share.
//
// On [0, 1) that is the top 24 or 53 bits, times 2^-24 or 2^-53.
type Uniform[T Float] struct {
	builtin[*Uniform[T]]
	isUnit bool // [0, 1) or (0, 1], where the multiplication is a shift
	single uniform32
	double uniform64
}

// NewUniform returns the uniform distribution on [low, high).
//
//parand:distribution uniform low=0 high=1 ends=closed-open
//parand:summary floats from low to high; ends is closed-open, open-closed or open
//parand:python uniform low high
//parand:range low to high
//parand:method a point of an even grid, whose step is the widest gap between floats in the range
//parand:words 1, 2
//parand:limits each probability is within 2^-32, 2^-64
//parand:numpy `random`, `uniform`
//parand:gonum `Uniform`
//parand:try -1, x
func NewUniform[T Float](low, high T) (*Uniform[T], error) {
	return NewUniformEnds(low, high, ClosedOpen)
}

// NewUniformEnds returns the uniform distribution between low and high, with
// the given ends. The interval must hold a value, except that low = high gives that value.
//
//parand:variant uniform
func NewUniformEnds[T Float](low, high T, ends Ends) (*Uniform[T], error) {
	d := new(Uniform[T])
	return finish(d, d.initEnds(low, high, ends), uniformCall, low, high, ends)
}

// DrawUniform draws one value of the distribution that [NewUniform] returns.
// It panics if a parameter is bad.
func DrawUniform[T Float, S Source](source S, low, high T) T {
	var d Uniform[T]
	check(d.init(low, high))
	return d.value(take(source, d.wordsToDraw()))
}

func (d *Uniform[T]) traits() info {
	switch single := sizeOf[T]() == 4; {
	case single && d.isUnit:
		return info{Sampler: &d.single.unit, Even: true, Unit: d.single.unit.first == 0}
	case single:
		return info{Sampler: &d.single, Even: true}
	case d.isUnit:
		return info{Sampler: &d.double.unit, Even: true, Unit: d.double.unit.first == 0}
	}
	return info{Sampler: &d.double, Even: true}
}

func (d *Uniform[T]) init(low, high T) error { return d.initEnds(low, high, ClosedOpen) }

func checkUniform[T Float](low, high T, ends Ends) error {
	switch {
	case ends < ClosedOpen || ends > Open:
		return paramError("uniform", "ends", int(ends), "ClosedOpen, OpenClosed or Open")
	case !isFinite(high) || high < low:
		return either(checkFinite("uniform", "low", low), paramErrorGiven("uniform", "high", high, "a finite number from low = %v on", low))
	}
	return checkFinite("uniform", "low", low)
}

// multiplesIn returns the first and the last multiple of step in an interval, in steps.
func multiplesIn[T Float](low, high, step T, ends Ends) (first, last int64) {
	first, last = int64(low/step), int64(high/step)
	if T(first)*step < low || T(first)*step == low && ends != ClosedOpen {
		first++
	}
	if T(last)*step > high || T(last)*step == high && ends != OpenClosed {
		last--
	}
	return first, last
}

func (d *Uniform[T]) initEnds(low, high T, ends Ends) error {
	if err := checkUniform(low, high, ends); err != nil {
		return err
	}
	step := gapBelow(max(-low, high, T(positive[T]().least)))
	first, last := multiplesIn(low, high, step, ends)
	if low == high {
		first, last, step = 1, 1, low
	} else if first > last {
		return paramErrorGiven("uniform", "high", high, "room for a %[2]T above low = %[2]v", low)
	}
	d.words, d.isUnit = floatWords[T](), low == 0 && high == 1 && ends != Open
	if sizeOf[T]() == 4 {
		d.single = uniform32{unit32{int32(first)}, uint32(last - first + 1), float32(step)}
	} else {
		d.double = uniform64{unit64{first}, uint64(last - first + 1), float64(step)}
	}
	return nil
}

func (*Uniform[T]) wordsToDraw() int      { return floatWords[T]() }
func (d *Uniform[T]) quantile(u uint64) T { return d.value(topWords(u, floatWords[T]())) }

// value needs no case for a unit interval, where the samplers agree.
func (d *Uniform[T]) value(first, _ uint64) T {
	if sizeOf[T]() == 4 {
		return T(d.single.sample(uint32(first)))
	}
	return T(d.double.sample(first))
}

// gapBelow takes a positive x.
func gapBelow[T Float](x T) T {
	if sizeOf[T]() == 4 {
		return x - T(math.Float32frombits(math.Float32bits(float32(x))-1))
	}
	return x - T(math.Float64frombits(math.Float64bits(float64(x))-1))
}

// Inverse implements [Invertible]. It returns d itself.
func (d *Uniform[T]) Inverse() Distribution[T] { return d }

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

// first is the least value, in steps.
type (
	//parand:sampler tuned scaling
	unit32 struct{ first int32 }
	//parand:sampler tuned
	unit64 struct{ first int64 }
)

func (s *unit32) sample(w uint32) float32 { return float32(float32(s.first+int32(w>>8)) * 0x1p-24) }
func (s *unit64) sample(w uint64) float64 { return float64(float64(s.first+int64(w>>11)) * 0x1p-53) }

func (s *unit32) fill(dst []float32, words []uint32) {
	for i := simd.Unit32(dst, words, s.first); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

func (s *unit64) fill(dst []float64, words []uint32) {
	for i := simd.Unit64(dst, words, s.first); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}

//parand:sampler tuned scaling
type uniform32 struct {
	unit  unit32
	count uint32
	step  float32
}

func (s *uniform32) sample(w uint32) float32 {
	k, _ := bits.Mul32(w, s.count)
	return float32(float32(s.unit.first+int32(k)) * s.step)
}

func (s *uniform32) fill(dst []float32, words []uint32) {
	for i := simd.Uniform32(dst, words, s.unit.first, s.count, s.step); i < len(dst); i++ {
		dst[i] = s.sample(words[i])
	}
}

//parand:sampler tuned
type uniform64 struct {
	unit  unit64
	count uint64
	step  float64
}

func (s *uniform64) sample(w uint64) float64 {
	k, _ := bits.Mul64(w, s.count)
	return float64(float64(s.unit.first+int64(k)) * s.step)
}

func (s *uniform64) fill(dst []float64, words []uint32) {
	for i := simd.Uniform64(dst, words, s.unit.first, s.count, s.step); i < len(dst); i++ {
		dst[i] = s.sample(word64(words, i))
	}
}
