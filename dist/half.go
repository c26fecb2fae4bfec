package dist

import (
	"fmt"
	"math"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
)

// A Float16 holds the bits of an IEEE 754 half-precision number. Go's operators treat the bits as
// an integer, so convert with Float32 before computing.
type Float16 uint16

// A BFloat16 holds the top 16 bits of a float32.
type BFloat16 uint16

// Half is a floating-point type of 16 bits.
type Half interface {
	Float16 | BFloat16
	Float32() float32
	format() halfFormat
}

// Float32 returns the value, exactly.
func (x Float16) Float32() float32 {
	sign, rest := uint32(x)>>15<<31, uint32(x)&0x7fff<<13
	if rest >= 0x7c00<<13 { // infinite, or NaN
		return math.Float32frombits(sign | 0xff<<23 | rest)
	}
	return float32(math.Float32frombits(sign|rest) * 0x1p112)
}

// Float32 returns the value, exactly.
func (x BFloat16) Float32() float32 { return math.Float32frombits(uint32(x) << 16) }

// A halfFormat describes a type by the bits of a float32.
type halfFormat struct {
	dropped     uint32 // bits of the significand
	rebias      uint32 // what the exponent loses
	leastNormal uint32 // 0 if a float32 has the same subnormals
	greatest    float32
}

func (Float16) format() halfFormat  { return halfFormat{13, 112 << 23, 113 << 23, 65504} }
func (BFloat16) format() halfFormat { return halfFormat{16, 0, 0, 0x1.fep127} }

// round goes to the nearest value, or to the even one of two. x must be in range.
func (f *halfFormat) round(x float32) uint16 {
	magnitude, shift := math.Float32bits(abs32(x)), f.dropped&31
	rounded := (magnitude - f.rebias + 1<<shift>>1 - 1 + magnitude>>shift&1) >> shift
	if magnitude < f.leastNormal {
		rounded = math.Float32bits(abs32(x) + 0.5) // whose last place is the least Float16
	}
	return uint16(math.Float32bits(x)>>31<<15 | rounded)
}

// gapBelow takes a positive x.
func (f *halfFormat) gapBelow(x float32) float32 {
	binade := max((math.Float32bits(x)-1)&(0xff<<23), f.leastNormal, 1<<23)
	return math.Float32frombits(binade) / float32(uint32(1)<<(23-f.dropped))
}

// A halfOf is a distribution D whose sampler S rounds a float32 from one word.
type halfOf[T Half, D, S any, P interface {
	*S
	sample(w uint32) uint16
	unrounded(dst []float32, words []uint32)
}] struct {
	builtin[D]
	sampler S
}

func (*halfOf[T, D, S, P]) wordsToDraw() int          { return 1 }
func (d *halfOf[T, D, S, P]) quantile(u uint64) T     { return d.value(u>>32, 0) }
func (d *halfOf[T, D, S, P]) value(first, _ uint64) T { return T(P(&d.sampler).sample(uint32(first))) }

// Inverse implements [Invertible]: it is the distribution itself.
func (d *halfOf[T, D, S, P]) Inverse() Distribution[T] {
	self, _ := hidden.Of(d).Owner.(Distribution[T])
	return self
}

// Map implements [Distribution].
func (d *halfOf[T, D, S, P]) Map(dst []T, words []uint32) {
	pooled := batches.Get().(*batch)
	defer batches.Put(pooled)
	xs, format := as[float32](pooled[:]), T(0).format()
	for len(dst) > 0 {
		n := min(len(dst), len(xs))
		P(&d.sampler).unrounded(xs[:n], words)
		for i := simd.ToHalves(as[uint16](dst[:n]), xs, format.leastNormal == 0); i < n; i++ {
			dst[i] = T(format.round(xs[i]))
		}
		dst, words = dst[n:], words[n:]
	}
}

// Uniform16 is [Uniform] for floats of 16 bits, from one word. No value is rounded, so none
// reaches an excluded end. On [0, 1) they are the multiples of 2^-11 for a Float16, and
// of 2^-8 for a BFloat16.
type Uniform16[T Half] struct {
	halfOf[T, *Uniform16[T], uniform16, *uniform16]
}

// NewUniform16 returns the uniform distribution on [low, high).
func NewUniform16[T Half](low, high float32) (*Uniform16[T], error) {
	return NewUniform16Ends[T](low, high, ClosedOpen)
}

// NewUniform16Ends returns the uniform distribution between low and high, with the given
// ends. The interval must lie in the range of T, and hold a value.
//
//parand:variant uniform
func NewUniform16Ends[T Half](low, high float32, ends Ends) (*Uniform16[T], error) {
	d, format := new(Uniform16[T]), T(0).format()
	switch err := checkUniform(low, high, ends); {
	case err != nil:
		return nil, err
	case low < -format.greatest:
		return nil, paramErrorGiven("uniform", "low", low, "at least %v", -format.greatest)
	case high > format.greatest:
		return nil, paramErrorGiven("uniform", "high", high, "at most %v", format.greatest)
	}
	step := format.gapBelow(max(-low, high))
	first, last := multiplesIn(low, high, step, ends)
	if first > last {
		return nil, paramErrorGiven("uniform", "high", high, "room for a 16-bit float above low = %v", low)
	}
	d.sampler = uniform16{uniform32{unit32{int32(first)}, uint32(last - first + 1), step}, format}
	return finish(d, nil, uniformCall, low, high, ends)
}

func (d *Uniform16[T]) traits() info { return info{Sampler: &d.sampler, Even: true} }

//parand:sampler tuned
type uniform16 struct {
	wide   uniform32
	format halfFormat
}

func (s *uniform16) sample(w uint32) uint16                  { return s.format.round(s.wide.sample(w)) }
func (s *uniform16) unrounded(dst []float32, words []uint32) { s.wide.fill(dst, words) }

// Normal16 is [Normal] for floats of 16 bits: the float32 for the same word, rounded to nearest.
type Normal16[T Half] struct {
	halfOf[T, *Normal16[T], normal16, *normal16]
}

// NewNormal16 returns the normal distribution with the given mean and standard deviation.
// Its whole range, to 6.338σ, must fit T.
//
//parand:variant normal
func NewNormal16[T Half](mean, sd float32) (*Normal16[T], error) {
	d, format := new(Normal16[T]), T(0).format()
	d.sampler = normal16{normal32{&tables.Normal32, mean, sd}, format}
	err := checkNormal("normal", "mean", mean, "sd", sd)
	if err == nil && !(math.FMA(normalEnd32, float64(sd), math.Abs(float64(mean))) <= float64(format.greatest)) {
		err = paramErrorGiven("normal", "sd", sd, "the tails around mean = %v to fit the 16-bit type", mean)
	}
	return finish(d, err, "normal mean=%v sd=%v", mean, sd)
}

func (d *Normal16[T]) traits() info { return info{Sampler: &d.sampler} }

//parand:sampler tuned
type normal16 struct {
	wide   normal32
	format halfFormat
}

func (s *normal16) sample(w uint32) uint16                  { return s.format.round(s.wide.sample(w)) }
func (s *normal16) unrounded(dst []float32, words []uint32) { s.wide.fill(dst, words) }

// String formats the value, and not its bits.
func (x Float16) String() string { return fmt.Sprint(x.Float32()) }

// String formats the value, and not its bits.
func (x BFloat16) String() string { return fmt.Sprint(x.Float32()) }
