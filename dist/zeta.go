package dist

import (
	"math"

	"github.com/parand-go/parand/internal/numeric/approx"
	"github.com/parand-go/parand/internal/numeric/simd"
	"github.com/parand-go/parand/internal/sequence/philox"
)

// Zeta is the distribution with P(k) proportional to k^-s for every k from 1 on: a [Zipf] without
// an end. NumPy's zipf is the same, but leaves out values above 2^63−1, as a Zipf with that n does.
//
// Method: that of Zipf, from four words, with the same error.
//
// Range: larger values become 2^63−1. That value therefore has the probability of the whole tail,
// which is most of the probability for an s near 1. A type of fewer than 64 bits must hold all but
// 2^-53 of the probability. This needs s ≥ 2.7 for 32 bits, s ≥ 4.5 for 16 bits and s ≥ 8.2 for 8
// bits.
type Zeta[T Integer] struct {
	builtin[*Zeta[T]]
	bySearch[T]
	sampler zeta
}

// NewZeta returns the zeta distribution for a finite s above 1.
//
//parand:distribution zeta s
//parand:summary k from 1 on, in proportion to k^-s, which is NumPy's zipf
//parand:python zeta a:s
//parand:range ≥ 1
//parand:method as for Zipf
//parand:words 4
//parand:limits s > 1; larger values become 2^63−1; a type under 64 bits must hold all but 2^-53 of the probability
//parand:numpy `zipf`
//parand:try s+1
//parand:bench s=2; s=12
func NewZeta[T Integer](s float64) (*Zeta[T], error) {
	d := new(Zeta[T])
	d.inverse = newCountInverse[T](d, func() countLaw {
		law := zipfLaw(math.MaxInt64, s, 0)
		law.rest = 0x1p63 / (s - 1)
		return law
	})
	return finish(d, either(checkInteger[T]("zeta"), d.init(s)), "zeta s=%v", s)
}

// DrawZeta draws one value of the distribution that [NewZeta] returns.
// It panics if a parameter is bad.
func DrawZeta[T Integer, S Source](source S, s float64) T {
	var d Zeta[T]
	check(either(checkInteger[T]("zeta"), d.init(s)))
	return d.value(take(source, 4))
}

func (d *Zeta[T]) traits() info { return info{Sampler: &d.sampler} }

func (d *Zeta[T]) init(s float64) error {
	if !isFinite(s) || s <= 1 {
		return paramError("zeta", "s", s, "a finite number > 1")
	}
	hat := newZipfHat(math.MaxInt64, s, 0, true)
	d.sampler = zeta{zipfWide{hat, math.MaxInt64 - zipfFirstCellRank}, 1 << 52, min(largest[T](), math.MaxInt64)}
	if hat.headEnd < 2 {
		d.sampler.tail = uint64(int64((hat.headEnd - 1 + hat.areaTo(hat.cells)/hat.scale) * 0x1p52))
	}
	if sizeOf[T]() == 8 {
		return nil
	}
	return checkFits[T]("zeta", "s", s, zetaReach(s))
}

// zetaReach returns a rank beyond which less than 2^-53 of the law lies, which is half of the
// sampler's least step. The integral of x^-s bounds that tail.
func zetaReach(s float64) uint64 {
	log := (53*math.Ln2 - approx.LogSum(0, s-1)) / (s - 1)
	if log >= 43.66 {
		return math.MaxInt64
	}
	return uint64(int64(approx.PositiveExp(log))) + 1
}

func (*Zeta[T]) wordsToDraw() int               { return 4 }
func (d *Zeta[T]) value(first, second uint64) T { return T(d.sampler.sample(first, second)) }

// Map implements [Distribution].
func (d *Zeta[T]) Map(dst []T, words []uint32) {
	s := &d.sampler
	done := inBatches(len(dst), func(at, n int) {
		var ranks [batchLength]uint64
		words := words[4*at:]
		one := func(i int) { ranks[i] = s.sample(word128(words, i)) }
		for i := simd.ZipfWide(ranks[:n], words, s.ranks.forVectors(), s.ranks.lastCell, one); i < n; i++ {
			one(i)
		}
		for i, rank := range ranks[:n] {
			if word64(words, 2*i)>>12 >= s.tail { // of which the vector routine knows nothing
				rank = s.most
			}
			dst[at+i] = T(min(rank, s.most))
		}
	})
	for i := done; i < len(dst); i++ {
		dst[i] = d.value(word128(words, i))
	}
}

type zeta struct {
	ranks zipfWide
	tail  uint64 // the first 52 bits that lie past the last rank
	most  uint64
}

func (s *zeta) sample(a, b uint64) uint64 {
	first, second := a, b
	for attempt := uint32(0); first>>12 < s.tail; attempt++ {
		if rank := s.ranks.try(first, second); rank != 0 {
			return min(rank, s.most)
		}
		first, second = philox.Retry(a, b, attempt)
	}
	return s.most
}
