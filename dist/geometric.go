package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/rough"
	"github.com/parand-go/parand/pmath"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// Geometric is the distribution of the number of trials up to and including the first success, each
// with probability p.
//
// Method: two words give an [Exponential], which is rounded up. A float64 cannot tell large counts
// apart, so below p = 2^-21 the exponential picks only a block of counts, and two more words pick
// within it. Each probability, of a value or a block, is right to within 1e-15.
type Geometric[T Integer] struct {
	builtin[*Geometric[T]]
	narrow  geometricNarrow
	wide    geometricWide
	inverse *Geometric[T]
}

// NewGeometric returns the geometric distribution for a p from 1e-17 to 1. T must hold every
// value that can occur, which is up to about 45/p.
//
//parand:distribution geometric p
//parand:summary trials up to the first success, from 1
//parand:range 1 to 45/p
//parand:method an exponential, rounded up
//parand:words 2; 4 below p = 2^-21
//parand:limits p ≥ 1e-17; each probability is within 1e-15
//parand:numpy `geometric`
//parand:try rare
//parand:bench p=0.1; p=0.5
func NewGeometric[T Integer](p float64) (*Geometric[T], error) {
	d := new(Geometric[T])
	err := either(checkInteger[T]("geometric"), d.init(p))
	if d.inverse = d; d.words == 4 {
		inverse := &Geometric[T]{narrow: d.narrow}
		inverse.inverse, inverse.words = inverse, 2
		d.inverse, _ = finish(inverse, nil, "inverse of %v", d)
	}
	return finish(d, err, "geometric p=%v", p)
}

// DrawGeometric draws one value of the distribution that [NewGeometric] returns.
// It panics if a parameter is bad.
func DrawGeometric[T Integer, S Source](source S, p float64) T {
	var d Geometric[T]
	check(either(checkInteger[T]("geometric"), d.init(p)))
	return d.value(take(source, d.words))
}

func (d *Geometric[T]) traits() info {
	switch {
	case d.words == 4:
		return info{Sampler: &d.wide}
	case d.narrow.mean <= shortMean:
		return info{Sampler: &d.narrow, Faster: &shortGeometric{d.narrow}}
	}
	return info{Sampler: &d.narrow}
}

func (d *Geometric[T]) init(p float64) error {
	if !(p >= 1e-17 && p <= 1) {
		return paramError("geometric", "p", p, "1e-17 to 1")
	}
	if d.words = 2; p < 1 {
		rate := -approx.Log1p(-p)
		if d.narrow.mean = 1 / rate; rate < slowRate {
			d.wide, d.words = geometricWide{rate}, 4
		}
	}
	return checkFits[T]("geometric", "p", p, d.narrow.count(exponentialEnd))
}

func (d *Geometric[T]) quantile(u uint64) T { return T(d.narrow.sample(u)) }

func (d *Geometric[T]) value(first, second uint64) T {
	if d.words == 2 {
		return d.quantile(first)
	}
	return T(d.wide.sample(first, second))
}

// Inverse implements [Invertible]. It always rounds up an exponential, so for a tiny p its values
// differ from d's, and have only the resolution of a float64.
func (d *Geometric[T]) Inverse() Distribution[T] { return d.inverse }

// Map implements [Distribution].
func (d *Geometric[T]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		for i := mapIntegers(dst, words, 2, d.narrow.sampleEach); i < len(dst); i++ {
			dst[i] = d.quantile(word64(words, i))
		}
		return
	}
	for i := mapIntegers(dst, words, 4, d.wide.sampleEach); i < len(dst); i++ {
		dst[i] = d.value(word128(words, i))
	}
}

// slowRate is the least −ln(1−p) that needs no blocks.
const slowRate = 0x1p-21

type geometricNarrow struct{ mean float64 }

func (s *geometricNarrow) count(wait float64) uint64 { return uint64(int64(wait*s.mean)) + 1 }

//simd:each
func (s *geometricNarrow) sample(w uint64) uint64 { return s.count(standardExponential(w)) }

// shortMean is the greatest mean at which few enough guesses are in doubt: one in 300.
const shortMean = 1024

type shortGeometric struct{ geometricNarrow }

// guess works in float32. Its margin covers the error of the logarithm, and as much again for rounding.
func (s *shortGeometric) guess(w uint64) (count uint32, sure bool) {
	const margin = 2 * rough.Log2Error
	octaves, each := -rough.Log2(pmath.FMA32(float32(^w), 0x1p-64, 0x1p-65)), float32(s.mean*math.Ln2)
	least := int32(pmath.FMA32(octaves, each*(1-margin), each*-margin))
	most := int32(pmath.FMA32(octaves, each*(1+margin), each*margin))
	return uint32(least) + 1, least == most
}

type geometricWide struct{ rate float64 }

//simd:each
func (s *geometricWide) sample(a, b uint64) uint64 { return s.count(standardExponential(a), a, b) }

// count takes blocks over which the probability falls by less than 2^-20. So the offset in
// the low bits of b can be rejected only if its top 20 bits are zero.
func (s *geometricWide) count(wait float64, a, b uint64) uint64 {
	shift := (1023 - 21 - math.Float64bits(s.rate)>>52) & 63
	block, mask := uint64(int64(wait/(s.rate*float64(int64(1)<<shift)))), uint64(1)<<shift-1
	offset := b
	for attempt := uint32(0); offset>>44 == 0; attempt++ {
		next, rest := philox.Retry(a, b, attempt)
		if fraction(rest)*0x1p-20 >= -approx.Expm1(float64(-s.rate*float64(int64(offset&mask)))) {
			break
		}
		offset = next
	}
	return block<<shift + offset&mask + 1
}
