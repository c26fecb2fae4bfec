package main

import (
	"cmp"

	"github.com/mmcloughlin/avo/build"
)

// Each routine in this file and its neighbours follows the sampler of the same
// name in package dist, operation by operation.

func topBits() {
	r := newRoutine("topBits", "dst *byte, size int, words *uint32, n int, shift uint64",
		shape{lanes: 4, inBytes: 4, streams: 4, held: 1})
	shift := r.argument("shift")
	r.mapValues(func(s *stream) *vec { return s.shr64By(s.widened(build.VPMOVZXDQ, widenOp), shift) })
}

var (
	unitShape32 = shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 4}
	unitShape64 = shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 4, held: 4}
)

func (s *stream) unit32(k *vec) *vec { return s.singles().mul(s.int32ToFloat(k), f32(0x1p-24)) }

// unit64 converts the halves of w apart. low is 2^-12 with the first value in its
// significand, where there is room for the carry that makes 1. It is nil if that value is 0.
func (s *stream) unit64(w, low *vec) (u *vec) {
	if low == nil && isa != avx2 {
		return s.doubles().mul(s.int64ToFloat(s.shr64(w, 11)), f64(0x1p-53))
	}
	low = cmp.Or(low, f64(0x1p-12))
	s.together(func() {
		high := s.doubles().sub(s.or(s.shr64(w, 32), f64(0x1p20)), f64(0x1p20+0x1p-12))
		u = s.doubles().add(high, s.add64(s.and(w, u64(1<<32-1<<11)), low))
	})
	return u
}

func uniform32() {
	r := newRoutine("unit32", "dst *float32, words *uint32, n int, first int32", unitShape32)
	least := r.argument("first")
	r.mapValues(func(s *stream) *vec { return s.unit32(s.add32(s.shr32(s.words(), 8), least)) })

	r = newRoutine("uniform32", "dst *float32, words *uint32, n int, first int32, count uint32, step float32", unitShape32)
	first, count, step := r.argument("first"), r.argument("count"), r.argument("step")
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		k := s.join(s.shr64(s.mulWide(w, count), 32), s.mulWide(s.shr64(w, 32), count))
		return s.singles().mul(s.int32ToFloat(s.add32(k, first)), step)
	})
}

func uniform64() {
	r := newRoutine("unit64", "dst *float64, words *uint32, n int, first int64", unitShape64)
	low := r.argument("first")
	r.once(func(s *stream) { s.store(s.or(s.shl64(low, 11), f64(0x1p-12)), *low.home) })
	r.mapValues(func(s *stream) *vec { return s.unit64(s.words(), low) })

	r = newRoutine("uniform64", "dst *float64, words *uint32, n int, biasedFirst, count, countHigh uint64, step float64", unitShape64)
	first, count, countHigh, step := r.argument("biasedFirst"), r.argument("count"), r.argument("countHigh"), r.argument("step")
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		k := s.topOfProduct([]*vec{w, s.shr64(w, 32)}, count, countHigh)
		return s.doubles().mul(s.uint64ToFloat(s.add64(k, first), 0x1p63), step)
	})
}

// topOfProduct multiplies 32-bit limbs by two more, as at school, and keeps the top two.
func (s *stream) topOfProduct(limbs []*vec, low, high *vec) (highRow *vec) {
	lowRow := s.mulWide(limbs[0], low)
	for i, limb := range limbs {
		var digit *vec
		if carry := s.shr64(lowRow, 32); i+1 < len(limbs) {
			lowRow = s.add64(s.mulWide(limbs[i+1], low), carry)
			digit = s.and(lowRow, u64(1<<32-1))
		} else {
			digit = carry
		}
		if i > 0 {
			digit = s.add64(digit, s.shr64(highRow, 32))
		}
		highRow = s.add64(s.mulWide(limb, high), digit)
	}
	return highRow
}

func intNarrow() {
	r := newRoutine("intNarrow", "dst *byte, size int, words *uint32, n int, low, span uint64",
		shape{lanes: 4, inBytes: 8, streams: 6, held: 2})
	low, span := r.argument("low"), r.argument("span")
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		top := s.mulWide(s.shr64(w, 32), span)
		return s.add64(s.shr64(s.add64(top, s.shr64(s.mulWide(w, span), 32)), 32), low)
	})
}

func intWide() {
	r := newRoutine("intWide", "dst *byte, size int, words *uint32, n int, low, span, spanHigh uint64",
		shape{lanes: 4, inBytes: 16, streams: 2, held: 2})
	low, span, spanHigh := r.argument("low"), r.argument("span"), r.argument("spanHigh")
	r.mapValues(func(s *stream) *vec {
		first, second := s.wordPairs()
		limbs := []*vec{first, s.shr64(first, 32), second, s.shr64(second, 32)}
		return s.add64(s.topOfProduct(limbs, span, spanHigh), low)
	})
}
