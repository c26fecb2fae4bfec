package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
	"github.com/parand-go/parand/pmath"
)

// Zipf is the distribution with P(k) proportional to (k+q)^-s for k = 1, …, n.
//
// Method: rejection-inversion (Hörmann and Derflinger, "Rejection-inversion to
// generate variates from monotone discrete distributions", 1996), built in
// constant time. It takes two words for n ≤ 2^20 and four beyond. A float64
// cannot tell large ranks apart, so there inversion picks only a rank's top 20
// bits, and fresh bits and a second rejection pick the rest.
//
// Inversion starts from 52 bits. The probability of each rank up to 2^20, and of
// each block of larger ranks that share their top 20 bits, is right to within
// 2e-14. The law within a block is exact.
type Zipf[T Integer] struct {
	builtin[*Zipf[T]]
	bySearch[T]
	narrow zipfNarrow
	wide   zipfWide
}

// zipfBlockBits is how many leading bits of a cell's number inversion decides.
const zipfBlockBits = 20

// NewZipf returns the Zipf distribution on 1, …, n with exponent s and shift q.
// It takes n up to 2^63−1, any finite s ≥ 0, and q from 0 to 2^63.
//
//parand:distribution zipf n s q=0 key=none
//parand:summary ranks k from 1 to n, in proportion to (k+q)^-s; a key maps them onto 0 to n-1
//parand:python finite_zipf n s q
//parand:range 1 to n
//parand:method rejection-inversion; a second step picks the bits below a rank's top 20
//parand:words 2; 4 above n = 2^20
//parand:limits n < 2^63, s ≥ 0, q ≤ 2^63; the probability of a rank, or of a block of large ranks, is within 2e-14
//parand:try n, s, x
//parand:bench n=1e6 s=0.99; n=200 s=0.99; n=1e6 s=0.99 key=1
func NewZipf[T Integer](n T, s, q float64) (*Zipf[T], error) {
	d := new(Zipf[T])
	d.inverse = newCountInverse[T](d, func() countLaw { return zipfLaw(int64(n), s, q) })
	return finish(d, either(checkInteger[T]("zipf"), d.init(n, s, q)), "zipf n=%v s=%v q=%v", n, s, q)
}

func zipfLaw(n int64, s, q float64) countLaw {
	return countLaw{least: 1, mode: 1, most: n, logMass: func(k int64, beyond float64) float64 {
		return float64(-s * pmath.Log1p((float64(k-1)+beyond)/(1+q)))
	}}
}

// DrawZipf draws one value of the distribution that [NewZipf] returns. It panics if a parameter is
// bad. Building the distribution costs about as much as three draws.
func DrawZipf[T Integer, S Source](source S, n T, s, q float64) T {
	var d Zipf[T]
	check(either(checkInteger[T]("zipf"), d.init(n, s, q)))
	return d.value(take(source, d.words))
}

func (d *Zipf[T]) traits() info {
	if d.words == 2 {
		return info{Sampler: &d.narrow}
	}
	return info{Sampler: &d.wide}
}

func (d *Zipf[T]) init(n T, s, q float64) error {
	switch {
	case n < 1 || uint64(n) > math.MaxInt64:
		return paramErrorGiven("zipf", "n", n, "1 to %d", T(min(largest[T](), math.MaxInt64)))
	case !isFinite(s) || s < 0:
		return paramError("zipf", "s", s, "a finite number ≥ 0")
	case !(q >= 0 && q <= 1<<63):
		return paramError("zipf", "q", q, "0 to 2^63")
	}
	if hat := newZipfHat(int64(n), s, q, false); uint64(n) <= 1<<zipfBlockBits {
		d.narrow, d.words = zipfNarrow{hat}, 2
	} else {
		d.wide, d.words = zipfWide{hat, uint64(n) - zipfFirstCellRank}, 4
	}
	return nil
}

func (d *Zipf[T]) value(first, second uint64) T {
	if d.words == 2 {
		return T(d.narrow.sample(first))
	}
	return T(d.wide.sample(first, second))
}

// Map implements [Distribution].
func (d *Zipf[T]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		fillZipfNarrow(&d.narrow, dst, words)
	} else {
		fillZipfWide(&d.wide, dst, words)
	}
}

func fillZipfNarrow[T Integer](s *zipfNarrow, dst []T, words []uint32) {
	one := func(i int) { dst[i] = T(s.sample(word64(words, i))) }
	for i := simd.ZipfNarrow(dst, words, s.forVectors(), one); i < len(dst); i++ {
		one(i)
	}
}

func fillZipfWide[T Integer](s *zipfWide, dst []T, words []uint32) {
	one := func(i int) { dst[i] = T(s.sample(word128(words, i))) }
	for i := simd.ZipfWide(dst, words, s.forVectors(), s.lastCell, one); i < len(dst); i++ {
		one(i)
	}
}

//parand:sampler tuned
type zipfNarrow struct{ zipfHat }

func (s *zipfNarrow) sample(w uint64) uint64 {
	next := w
	for attempt := uint32(0); ; attempt++ {
		rank, x := s.invert(next)
		if rank != 0 {
			return rank
		}
		if s.accepts(x) {
			return uint64(uint32(int32(x)) + zipfFirstCellRank)
		}
		next, _ = philox.Retry(w, 0, attempt)
	}
}

// guess is sure where the first attempt of sample passes the squeeze.
func (s *zipfNarrow) guess(w uint64) (rank uint32, sure bool) {
	u := math.Float64frombits(w>>12 | 1023<<52)
	area := u - s.headEnd
	inHead := int64(math.Float64bits(area)) < 0
	if inHead {
		area = float64(0.25 * (2 - s.headEnd)) // a division of 0 would take a GPU's slow path
	}
	x := float64(approx.Expm1(float64(approx.Log1p(float64(area*s.scale))*s.invExponent)) * s.base)
	cell := math.Floor(x)
	if centre := cell + 0.5 + s.base; x < s.cells && (x-cell)*centre*centre >= s.squeeze {
		rank = uint32(int32(x)) + zipfFirstCellRank
	}
	if inHead {
		rank = 2
	}
	if u < s.firstEnd {
		rank = 1
	}
	return rank, rank != 0
}

//parand:sampler tuned
type zipfWide struct {
	zipfHat
	lastCell uint64
}

// zipfSpareMask selects the bits that invert does not use.
const zipfSpareMask = 1<<12 - 1

func (s *zipfWide) sample(a, b uint64) uint64 {
	first, second := a, b
	for attempt := uint32(0); ; attempt++ {
		if rank := s.try(first, second); rank != 0 {
			return rank
		}
		first, second = philox.Retry(a, b, attempt)
	}
}

// try inverts with a, and picks within a block with b. It returns 0 if it rejects them.
//
// A block's area exceeds the sum of its weights by a relative 2^-40 or so, far
// below the rounding of its edges, so a block is never rejected as a whole.
func (s *zipfWide) try(a, b uint64) uint64 {
	rank, x := s.invert(a)
	if rank != 0 {
		return rank
	}
	if x < 1<<zipfBlockBits {
		if s.accepts(x) {
			return uint64(uint32(int32(x)) + zipfFirstCellRank)
		}
	} else if start, width := blockOf(x); start <= s.lastCell {
		return s.withinBlock(start, width, a, b) + zipfFirstCellRank
	}
	return 0
}

// blockOf returns the cells that share their top bits with x.
func blockOf(x float64) (start, width uint64) {
	pattern := math.Float64bits(x)
	shift := (pattern>>52 - (1023 + zipfBlockBits - 1)) & 63
	top := (pattern&(1<<52-1) | 1<<52) >> (53 - zipfBlockBits)
	return top << shift, 1 << shift
}

// withinBlock picks a cell uniformly and accepts it with its weight relative to
// the block's first.
//
// Inversion ends where the curve has fallen by about 2^-53, and up to there the
// curve falls by less than 2^-12 across a block. So only a value whose spare
// bits are all zero can be rejected.
func (s *zipfWide) withinBlock(start, width, a, b uint64) uint64 {
	if whole := start+width-1 <= s.lastCell; whole && a&zipfSpareMask != 0 {
		return start + b&(width-1)
	} else if !whole {
		width = s.lastCell - start + 1
	}
	// The first trial reuses the spare bits as the top of its uniform.
	// Attempts count down, to stay clear of those in sample.
	mask := uint64(math.MaxUint64) >> (bits.LeadingZeros64(width-1|1) & 63)
	fresh, _ := philox.Retry(a, b, math.MaxUint32)
	test, offset := a<<52|fresh>>12, b&mask
	for attempt := uint32(math.MaxUint32 - 1); ; attempt-- {
		if offset < width {
			fall := approx.Log1p(float64(int64(offset)) / (float64(int64(start)) + s.base))
			if float64(int64(test>>1))*0x1p-63 >= -approx.Expm1(float64(-s.s*fall)) {
				return start + offset
			}
		}
		test, offset = philox.Retry(a, b, attempt)
		offset &= mask
	}
}
