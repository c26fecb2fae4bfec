package dist

import (
	"math/big"
	"math/bits"

	"github.com/parand-go/parand/internal/numeric/intrinsic"
	"github.com/parand-go/parand/internal/numeric/simd"
)

// Int is the uniform distribution on a range of integers.
//
// Method: a range of n ≤ 2^32 values takes two words and a wider one four. Read
// as a fraction u in [0, 1), they give low + ⌊u·n⌋, computed exactly.
//
// Each value's probability is within 2^-64 of 1/n, or within 2^-128 for a wider
// range. No function of that many words is more even, so rejecting and
// retrying would gain nothing.
type Int[T Integer] struct {
	builtin[*Int[T]]
	narrow intNarrow
	wide   intWide
}

// NewInt returns the uniform distribution on low, …, high−1.
//
//parand:distribution int low high
//parand:summary integers from low up to high, which is excluded
//parand:python none
//parand:range low to high−1
//parand:method exact multiplication
//parand:words 2; 4 above 2^32 values
//parand:limits each probability is within 2^-64, or 2^-128 with 4 words
//parand:numpy `integers`
//parand:also randint
//parand:try -5, n
//parand:bench low=0 high=1e9; low=0 high=100
func NewInt[T Integer](low, high T) (*Int[T], error) {
	d := new(Int[T])
	return finish(d, either(checkInteger[T]("int"), d.init(low, high)), "int low=%v high=%v", low, high)
}

// NewIntClosed returns the uniform distribution on low, …, high, and so can
// reach the largest value of T.
func NewIntClosed[T Integer](low, high T) (*Int[T], error) {
	d := new(Int[T])
	var past any = high + 1
	if high+1 < high {
		past = new(big.Int).Lsh(big.NewInt(1), uint(bits.Len64(uint64(high))))
	}
	return finish(d, either(checkInteger[T]("int"), d.initClosed(low, high)), "int low=%v high=%v", low, past)
}

// DrawInt draws one value of the distribution that [NewInt] returns.
// It panics if a parameter is bad.
func DrawInt[T Integer, S Source](source S, low, high T) T {
	if span := uint64(high) - uint64(low); !intrinsic.Translated() && sizeOf[T]() != 2 && low < high && span <= 1<<32 { // as in DrawNormal; a Half has 2 bytes
		s := intNarrow{uint64(low), span}
		return T(s.sample(source.Uint64()))
	}
	var d Int[T]
	check(either(checkInteger[T]("int"), d.init(low, high)))
	return d.value(take(source, d.words))
}

func (d *Int[T]) init(low, high T) error {
	if high <= low {
		return paramErrorGiven("int", "high", high, "more than low = %d", low)
	}
	return d.initClosed(low, high-1)
}

func (d *Int[T]) initClosed(low, high T) error {
	if high < low {
		return paramErrorGiven("int", "high", high, "at least low = %d", low)
	}
	if last := uint64(high) - uint64(low); last < 1<<32 {
		d.narrow, d.words = intNarrow{uint64(low), last + 1}, 2
	} else {
		d.wide, d.words = intWide{uint64(low), last + 1}, 4
	}
	return nil
}

func (d *Int[T]) traits() info {
	if d.words == 2 {
		return info{Sampler: &d.narrow, Even: true}
	}
	return info{Sampler: &d.wide, Even: true}
}

func (d *Int[T]) value(first, second uint64) T {
	if d.words == 2 {
		return T(d.narrow.sample(first))
	}
	return T(d.wide.sample(first, second))
}

func (d *Int[T]) quantile(u uint64) T { return d.value(topWords(u, d.words)) }

// Inverse implements [Invertible]. It returns d itself.
func (d *Int[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Int[T]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		fillIntNarrow(&d.narrow, dst, words)
		return
	}
	for i := simd.IntWide(dst, words, d.wide.low, d.wide.span); i < len(dst); i++ {
		dst[i] = T(d.wide.sample(word128(words, i)))
	}
}

//parand:sampler tuned
type intNarrow struct{ low, span uint64 }

func (s *intNarrow) sample(w uint64) uint64 {
	offset, _ := bits.Mul64(w, s.span)
	return s.low + offset
}

func fillIntNarrow[T Integer](s *intNarrow, dst []T, words []uint32) {
	for i := simd.IntNarrow(dst, words, s.low, s.span); i < len(dst); i++ {
		dst[i] = T(s.sample(word64(words, i)))
	}
}

//parand:sampler tuned
type intWide struct {
	low  uint64
	span uint64 // 0 stands for 2^64
}

func (s *intWide) sample(first, second uint64) uint64 {
	if s.span == 0 {
		return s.low + second
	}
	carried, _ := bits.Mul64(first, s.span)
	offset, fraction := bits.Mul64(second, s.span)
	_, carry := bits.Add64(fraction, carried, 0)
	return s.low + offset + carry
}
