package dist

import (
	"math"
	"math/bits"

	"github.com/parand-go/parand/internal/approx"
	"github.com/parand-go/parand/internal/philox"
	"github.com/parand-go/parand/internal/simd"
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
	narrow zipfNarrow
	wide   zipfWide
}

// zipfBlockBits is how many leading bits of a cell's number inversion decides.
const zipfBlockBits = 20

// NewZipf returns the Zipf distribution on 1, …, n with exponent s and shift q.
// It takes n up to 2^63−1, any finite s ≥ 0, and q from 0 to 2^63.
func NewZipf[T Integer](n T, s, q float64) (*Zipf[T], error) {
	d := new(Zipf[T])
	if err := d.init(n, s, q); err != nil {
		return nil, err
	}
	if d.hidden = (hidden{Owner: d, Sampler: &d.narrow}); d.words == 4 {
		d.Sampler = &d.wide
	}
	return d, nil
}

// DrawZipf is [Draw] of [NewZipf], and panics with its error. Building the
// distribution costs about as much as three draws.
func DrawZipf[T Integer, S Source](source S, n T, s, q float64) T {
	var d Zipf[T]
	check(d.init(n, s, q))
	return d.value(take(source, d.words))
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

// zipfFirstCellRank is the first rank after the head. Ranks 1 and 2 would cause
// most rejections, so they get their exact areas instead.
const zipfFirstCellRank = 3

// A zipfHat is the curve (1 + x/base)^-s over cells [j, j+1), where cell j
// stands for rank j+3. The curve is convex, so a cell's area is at least the
// height at its centre, which is the rank's weight.
//
// Measuring x from the first cell, through log1p and expm1, keeps its relative
// error small for s near 1 and for a q that dwarfs n.
type zipfHat struct {
	// A uniform in [1, 2) gives rank 1 below firstEnd and rank 2 below headEnd.
	firstEnd, headEnd     float64
	scale                 float64 // from the rest of that interval to (1 + x/base)^exponent − 1
	s                     float64
	exponent, invExponent float64 // 1−s, of the curve's integral
	base                  float64 // q + 2.5
	cells                 float64
	squeeze               float64
}

// newZipfHat goes on past rank n if it is endless, which takes an s above 1.
func newZipfHat(n int64, s, q float64, endless bool) zipfHat {
	h := zipfHat{firstEnd: 2, headEnd: 2, s: s, exponent: 1 - s, base: q + 2.5, cells: float64(max(n-2, 0))}
	if h.exponent == 0 {
		h.exponent = 0x1p-100 // gives the limit at s = 1 to the last bit
	}
	h.invExponent = 1 / h.exponent
	first := pmath.Exp(float64(-s * pmath.Log1p(-1.5/h.base)))
	if n == 1 || first > 0x1p500 {
		return zipfHat{firstEnd: 2, headEnd: 2} // only rank 1 can occur
	}
	head := first + pmath.Exp(float64(-s*pmath.Log1p(-0.5/h.base)))
	end := -1.0
	if !endless {
		end = h.areaTo(h.cells)
	}
	total := math.FMA(end*h.invExponent, h.base, head)
	h.firstEnd, h.headEnd = 1+first/total, 1+head/total
	if h.headEnd < 2 {
		h.scale = end / (2 - h.headEnd)
	}
	// The rejected part of rank k's cell is its first s(s+1)/24/(k+q)², by the
	// error of the midpoint rule; 3% more covers the higher terms.
	h.squeeze = float64(s * (s + 1) * (1.03 / 24))
	return h
}

// areaTo returns the area from the first cell to x, times exponent/base.
func (h *zipfHat) areaTo(x float64) float64 {
	return pmath.Expm1(float64(h.exponent * pmath.Log1p(x/h.base)))
}

func (h *zipfHat) forVectors() simd.ZipfHat {
	return simd.ZipfHat{
		FirstEnd: h.firstEnd, HeadEnd: h.headEnd, Scale: h.scale, InvExponent: h.invExponent,
		Base: h.base, Cells: h.cells, Squeeze: h.squeeze,
	}
}

// invert returns the rank that the top 52 bits of w pick in the head, or else 0
// and the point that they pick under the hat.
func (h *zipfHat) invert(w uint64) (rank uint64, x float64) {
	u := math.Float64frombits(w>>12 | 1023<<52)
	if u < h.firstEnd {
		return 1, 0
	}
	if u < h.headEnd {
		return 2, 0
	}
	logarithm := approx.Log1p(float64((u - h.headEnd) * h.scale))
	return 0, float64(approx.Expm1(float64(logarithm*h.invExponent)) * h.base)
}

// accepts reports whether the area from x to the end of its cell is within the
// rank's weight.
func (h *zipfHat) accepts(x float64) bool {
	if x >= h.cells {
		return false // only by rounding
	}
	cell := math.Floor(x)
	centre := cell + 0.5 + h.base
	if (x-cell)*centre*centre >= h.squeeze {
		return true
	}
	return (h.integral(0.5, centre)-h.integral(x-cell-0.5, centre))*h.invExponent*centre <= 1
}

// integral is proportional to the area from a cell's centre to offset.
func (h *zipfHat) integral(offset, centre float64) float64 {
	return approx.Expm1(float64(h.exponent * approx.Log1p(offset/centre)))
}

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

// guess is sample where its first attempt passes the squeeze, and else 0. It has no branch to speak
// of, so a GPU can work on several values at once.
//
//nolint:unused // genkernels translates it
func (s *zipfNarrow) guess(w uint64) (rank uint32) {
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
	return rank
}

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
