package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// exponential32 takes two passes. The first leaves the offset of a table's row in dst.
func exponential32() {
	const rowBytes, firstRow = 16, 126 << 5
	r := newRoutine("exponentialRows32", "dst *float32, words *uint32, n int",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 1})
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		return s.or(s.shl32(s.shr32(s.tail32(w), 19), 5), s.shl32(s.shr32(w, 31), 4))
	})

	r = newRoutine("exponential32", "dst *float32, words *uint32, n int, table *float32, scale float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2, held: 5})
	scale := r.argument("scale")
	r.mapValues(func(s *stream) *vec {
		f := s.singles()
		t := f.sub(s.or(s.and(s.tail32(s.words()), u32(1<<19-1)), f32(1)), f32(1))
		row := s.rows(firstRow*rowBytes, rowBytes, 1, func(stored operand.Mem, offset reg.GPPhysical) {
			build.MOVL(stored, offset.As32())
		})
		return f.clamp(f.mul(f.horner(t, row...), scale), f32(math.SmallestNonzeroFloat32), f32(math.MaxFloat32))
	})
}

func exponential64() {
	r := newRoutine("exponential64", "dst *float64, words *uint32, n int, flip uint64, minusScale float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 5})
	flip, minusScale := r.argument("flip"), r.argument("minusScale")
	r.mapValues(func(s *stream) *vec {
		f := s.doubles()
		var upper, x, sum *vec
		s.together(func() {
			upper = s.less64(s.xor(s.words(), flip), u64(0))
			x = f.mul(s.tail64(s.words()), s.choose64(upper, f64(0x1p-64), f64(-0x1p-64)))
			sum = f.add(x, s.andNot(f64(1), upper))
		})
		logarithm := logSum(f, sum, x, func(scale *vec) *vec { return s.andNot(scale, upper) })
		return f.clamp(f.mul(logarithm, minusScale), f64(math.SmallestNonzeroFloat64), f64(math.MaxFloat64))
	})
}
