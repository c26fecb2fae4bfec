package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/core/hidden"
)

// Bernoulli is the distribution that gives 1 with probability p, and else 0. As floats of any width, its values make a dropout mask.
//
// Method: two words are compared with 1−p. The probability is right to within 2^-65.
type Bernoulli[T Number] struct {
	builtin[*Bernoulli[T]]
	sampler bernoulli
}

// NewBernoulli returns the Bernoulli distribution for a p from 0 to 1.
//
//parand:distribution bernoulli p
//parand:summary 1 with probability p, else 0
//parand:range 0, 1
//parand:method a comparison
//parand:words 2
//parand:limits error in p up to 2^-65
//parand:gonum `Bernoulli`
//parand:try p
//parand:bench p=0.3
func NewBernoulli[T Number](p float64) (*Bernoulli[T], error) {
	d := new(Bernoulli[T])
	return finish(d, d.init(p), "bernoulli p=%v", p)
}

// DrawBernoulli draws one value of the distribution that [NewBernoulli] returns.
// It panics if a parameter is bad.
func DrawBernoulli[T Number, S Source](source S, p float64) T {
	var d Bernoulli[T]
	check(d.init(p))
	return d.quantile(source.Uint64())
}

func (d *Bernoulli[T]) traits() info {
	h := info{Sampler: &d.sampler, Family: bernoulliFamily{bitsOfOne[T]()}}
	if bitsOfOne[T]() != 1 {
		h.Sampler = &bernoulliMask{d.sampler, bitsOfOne[T]()}
	}
	return h
}

func (d *Bernoulli[T]) init(p float64) error {
	if err := checkProbability("bernoulli", p); err != nil {
		return err
	}
	d.sampler = newBernoulli(p)
	return nil
}

func (*Bernoulli[T]) wordsToDraw() int          { return 2 }
func (d *Bernoulli[T]) quantile(u uint64) T     { return fromBits[T](d.sampler.sample(u) * bitsOfOne[T]()) }
func (d *Bernoulli[T]) value(first, _ uint64) T { return d.quantile(first) }

// Inverse implements [Invertible]. It returns d itself.
func (d *Bernoulli[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Bernoulli[T]) Map(dst []T, words []uint32) {
	fill := d.sampler.sampleEach
	if mask, ok := hidden.Of(d).Sampler.(*bernoulliMask); ok {
		fill = mask.sampleEach
	}
	for i := mapBits(dst, words, fill); i < len(dst); i++ {
		dst[i] = d.quantile(word64(words, i))
	}
}

// The sum of w and 2^64·p carries for just that many w. always makes up for p = 1.
//
//parand:sampler tuned
type bernoulli struct{ chances, always uint64 }

//simd:rare
func newBernoulli(p float64) bernoulli {
	if p == 1 {
		return bernoulli{0, 1}
	}
	// In halves, since only signed numbers convert quickly.
	high := math.Floor(p * 0x1p32)
	return bernoulli{uint64(int64(high))<<32 + uint64(int64(math.RoundToEven(math.FMA(p, 0x1p32, -high)*0x1p32))), 0}
}

//simd:each
func (s *bernoulli) sample(w uint64) uint64 {
	_, carry := bits.Add64(w, s.chances, 0)
	return carry | s.always
}

// A bernoulliMask gives the bits of a float.
type bernoulliMask struct {
	flips bernoulli
	one   uint64
}

//simd:each
func (s *bernoulliMask) sample(w uint64) uint64 { return -s.flips.sample(w) & s.one }
