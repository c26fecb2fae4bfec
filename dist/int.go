package dist

import (
	"fmt"
	"math/bits"

	"github.com/parand-go/parand/internal/simd"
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
	builtin
	narrow intNarrow
	wide   intWide
}

// NewInt returns the uniform distribution on low, …, high−1.
func NewInt[T Integer](low, high T) (*Int[T], error) {
	if high <= low {
		return nil, paramError("int", "high", high, fmt.Sprintf("more than low = %d", low))
	}
	return NewIntClosed(low, high-1)
}

// NewIntClosed returns the uniform distribution on low, …, high, and so can
// reach the largest value of T.
func NewIntClosed[T Integer](low, high T) (*Int[T], error) {
	if high < low {
		return nil, paramError("int", "high", high, fmt.Sprintf("at least low = %d", low))
	}
	d := new(Int[T])
	if last := uint64(high) - uint64(low); last < 1<<32 {
		d.narrow = intNarrow{uint64(low), last + 1}
		d.builtin = newBuiltin(d, &d.narrow, 2)
	} else {
		d.wide = intWide{uint64(low), last + 1}
		d.builtin = newBuiltin(d, &d.wide, 4)
	}
	d.Even = true
	return d, nil
}

// Inverse implements [Invertible]: it is d itself.
func (d *Int[T]) Inverse() Distribution[T] { return d }

// Map implements [Distribution].
func (d *Int[T]) Map(dst []T, words []uint32) {
	if d.words == 2 {
		for i := simd.IntNarrow(dst, words, d.narrow.low, d.narrow.span); i < len(dst); i++ {
			dst[i] = T(d.narrow.sample(word64(words, i)))
		}
		return
	}
	for i := simd.IntWide(dst, words, d.wide.low, d.wide.span); i < len(dst); i++ {
		dst[i] = T(d.wide.sample(word128(words, i)))
	}
}

type intNarrow struct{ low, span uint64 }

func (s *intNarrow) sample(w uint64) uint64 {
	offset, _ := bits.Mul64(w, s.span)
	return s.low + offset
}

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
