package dist

import (
	"math"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/numeric/tables"
)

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
	mapHalves(dst, words, 1, P(&d.sampler).unrounded)
}

// mapHalves rounds float32 values that are in range.
func mapHalves[T Half](dst []T, words []uint32, perValue int, unrounded func([]float32, []uint32)) {
	pooled := batches.Get().(*batch)
	defer batches.Put(pooled)
	xs, format := as[float32](pooled[:]), T(0).format()
	for len(dst) > 0 {
		n := min(len(dst), len(xs))
		unrounded(xs[:n], words)
		for i := simd.ToHalves(as[uint16](dst[:n]), xs, format.leastNormal == 0); i < n; i++ {
			dst[i] = T(format.round(xs[i]))
		}
		dst, words = dst[n:], words[n*perValue:]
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
// ends. The interval must lie in the range of T, and hold a value. If low = high, it gives the nearest value.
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
	step := format.gapBelow(max(-low, high, math.SmallestNonzeroFloat32))
	first, last := multiplesIn(low, high, step, ends)
	if low == high {
		first, last, step = 1, 1, low
	} else if first > last {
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
