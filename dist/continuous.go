package dist

import (
	"math"
	"sync"

	"github.com/parand-go/parand/internal/core/hidden"
	"github.com/parand-go/parand/internal/numeric/approx"
)

// Most continuous distributions work in float64 for both types, and round at the end.
// This file has what they share.

// limits saturate a sampler's values. The type of the values holds both.
type limits struct{ least, most float64 }

func (l *limits) clamp(x float64) float64 { return approx.Clamp(x, l.least, l.most) }

func positive[T Float]() limits {
	if sizeOf[T]() == 4 {
		return limits{math.SmallestNonzeroFloat32, math.MaxFloat32}
	}
	return limits{math.SmallestNonzeroFloat64, math.MaxFloat64}
}

// positiveUnless is for a law that zero parameters shrink to 0.
func positiveUnless[T Float](isZero bool) limits {
	if isZero {
		return limits{}
	}
	return positive[T]()
}

// orOne stands in for a shape or a width of 0, where the limits alone decide the value.
func orOne[T Float](shape T) float64 {
	if shape == 0 {
		return 1
	}
	return float64(shape)
}

// leastFrom returns the least finite T that is not below x, or +Inf.
func leastFrom[T Float](x float64) float64 {
	all := finite[T]()
	least := float64(T(all.clamp(x)))
	if least < x && sizeOf[T]() == 4 {
		return float64(math.Nextafter32(float32(least), float32(math.Inf(1))))
	}
	return max(least, x)
}

func finite[T Float]() limits { return limits{-positive[T]().most, positive[T]().most} }

func insideUnit[T Float]() limits { return limits{positive[T]().least, float64(1 - gapBelow[T](1))} }

// A batchFiller is a pointer to a sampler whose sampleEach equals its sample on up to a batch of values.
type batchFiller[S any] interface {
	*S
	sampleEach(dst []float64, words []uint32)
}

// An inverted is a distribution D whose sampler S is a quantile function of two words.
type inverted[T Float, D, S any, P interface {
	batchFiller[S]
	sample(w uint64) float64
}] struct {
	builtin[D]
	sampler S
}

func (d *inverted[T, D, S, P]) traits() info { return info{Sampler: &d.sampler} }

func (*inverted[T, D, S, P]) wordsToDraw() int          { return 2 }
func (d *inverted[T, D, S, P]) quantile(u uint64) T     { return T(P(&d.sampler).sample(u)) }
func (d *inverted[T, D, S, P]) value(first, _ uint64) T { return d.quantile(first) }

// Inverse implements [Invertible]: it is the distribution itself.
func (d *inverted[T, D, S, P]) Inverse() Distribution[T] {
	self, _ := hidden.Of(d).Owner.(Distribution[T])
	return self
}

// Map implements [Distribution].
func (d *inverted[T, D, S, P]) Map(dst []T, words []uint32) {
	for i := mapBatches(dst, words, 2, P(&d.sampler).sampleEach); i < len(dst); i++ {
		dst[i] = d.quantile(word64(words, i))
	}
}

// A compound is a distribution D whose sampler S takes four words.
type compound[T Float, D, S any, P interface {
	batchFiller[S]
	sample(a, b uint64) float64
}] struct {
	builtin[D]
	byTable[T]
	sampler S
}

func (d *compound[T, D, S, P]) traits() info { return info{Sampler: &d.sampler} }

func (*compound[T, D, S, P]) wordsToDraw() int { return 4 }
func (d *compound[T, D, S, P]) value(first, second uint64) T {
	return T(P(&d.sampler).sample(first, second))
}

// Map implements [Distribution].
func (d *compound[T, D, S, P]) Map(dst []T, words []uint32) {
	for i := mapBatches(dst, words, 4, P(&d.sampler).sampleEach); i < len(dst); i++ {
		dst[i] = d.value(word128(words, i))
	}
}

var batches = sync.Pool{New: func() any { return new(batch) }}

// mapBatches is inBatches for a sampler's sampleEach.
func mapBatches[T Float](dst []T, words []uint32, perValue int, fill func([]float64, []uint32)) int {
	return inBatches(len(dst), func(at, n int) {
		if sizeOf[T]() == 8 {
			fill(as[float64](dst[at:at+n]), words[at*perValue:])
			return
		}
		wide := batches.Get().(*batch)
		fill(wide[:n], words[at*perValue:])
		toFloat32s(as[float32](dst[at:at+n]), wide[:n])
		batches.Put(wide)
	})
}

// mapIntegers is mapBatches for integers.
func mapIntegers[T Integer](dst []T, words []uint32, perValue int, fill func([]uint64, []uint32)) int {
	return inBatches(len(dst), func(at, n int) {
		if sizeOf[T]() == 8 {
			fill(as[uint64](dst[at:at+n]), words[at*perValue:])
			return
		}
		wide := batches.Get().(*batch)
		fill(as[uint64](wide[:n]), words[at*perValue:])
		narrow(dst[at:at+n], as[uint64](wide[:n]))
		batches.Put(wide)
	})
}

// fraction returns the middle of w's cell in (0, 1), from its top 63 bits. It can round to 1.
func fraction(w uint64) float64 { return float64((float64(int64(w>>1)) + 0.5) * 0x1p-63) }

// nearerTail returns the lesser of u and 1−u, for the middle u of w's cell.
func nearerTail(w uint64) float64 { return float64((float64(int64(w)^int64(w)>>63) + 0.5) * 0x1p-64) }

// fromMedian returns |u − ½|.
func fromMedian(w uint64) float64 { return nearerTail(w ^ 1<<63) }

// onSide negates x if w is in the lower half.
func onSide(x float64, w uint64) float64 {
	return math.Float64frombits(math.Float64bits(x) ^ ^w&(1<<63))
}

// timesExp returns factor·e^x, also where e^x alone would overflow or underflow.
//
//simd:each
func timesExp(factor, x float64) float64 {
	root := approx.PositiveExp(float64(0.5 * x))
	return float64(factor * root * root)
}

// needsCare reports that timesExp would show in scale·e^(power·x): it skips every other float of a
// law that narrow, and cannot raise a subnormal scale to the largest floats.
func needsCare(scale, power float64) bool { return math.Abs(power) < 0x1p-35 || scale < 0x1p-1022 }

// raise returns scale·e^(power·x), within the limits.
func (l *limits) raise(scale, power, x float64) float64 {
	if needsCare(scale, power) {
		return l.clamp(approx.TimesExp(approx.ScaleOf(scale), float64(power*x)))
	}
	return l.clamp(timesExp(scale, float64(power*x)))
}

// A placement moves and stretches a standard law.
type placement struct {
	limits
	location, scale float64
}

func place[T Float](p *placement, distribution string, location, scale T) error {
	*p = placement{finite[T](), float64(location), float64(scale)}
	return either(checkFinite(distribution, "location", location), checkNotNegative(distribution, "scale", scale))
}

func (p *placement) at(z float64) float64 { return p.clamp(math.FMA(z, p.scale, p.location)) }
