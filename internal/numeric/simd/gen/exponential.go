package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/parand-go/parand/internal/numeric/approx"
)

// exponential32 takes two passes. The first leaves the offset of a table's row in dst.
func exponential32() {
	r := newRoutine("exponentialRows32", "dst *float32, words *uint32, n int",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 1})
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		return s.or(s.shl32(s.shr32(s.tail32(w), 19), 5), s.shl32(s.shr32(w, 31), 4))
	})

	r = newRoutine("exponential32", "dst *float32, words *uint32, n int, table *float32, scale float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2, held: 5})
	scale := r.argument("scale")
	finder := rowFinder{first: 126 << 5, rowBytes: 16, shift: 4, scale: 1, offsetOf: func(stored operand.Mem, offset reg.GPPhysical) {
		build.MOVL(stored, offset.As32())
	}}
	finder.startRows()
	r.mapValues(func(s *stream) *vec {
		f := s.singles()
		t := f.sub(s.or(s.and(s.tail32(s.words()), u32(1<<19-1)), f32(1)), f32(1))
		row := s.rows(finder, s.output())
		return f.clamp(f.mul(f.horner(t, row...), scale), f32(math.SmallestNonzeroFloat32), f32(math.MaxFloat32))
	})
}

func exponential64() {
	r := newRoutine("exponential64", "dst *float64, words *uint32, n int, minusScale float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 8})
	minusScale := r.argument("minusScale")
	r.mapValues(func(s *stream) *vec {
		f := s.doubles()
		var power, ratio *vec
		s.together(func() {
			w := s.xor(s.words(), u64(allOnes))
			high, low := f.sub(s.or(s.shr64(w, 32), f64(0x1p20)), f64(0x1p20)), f.sub(s.join(w, f64(0x1p-12)), f64(0x1p-12-0x1p-65))
			sum := f.add(high, low)
			power = s.and(s.add64(sum, u64(approx.LogCarry)), u64(0x7ff<<52))
			ratio = f.div(f.add(f.sub(high, power), low), f.add(sum, power))
		})
		p := f.polynomial(f.mul(ratio, ratio), 2, approx.Log0, approx.Log1, approx.Log2, approx.Log3, approx.Log4, approx.Log5, approx.Log6)
		var x *vec
		s.together(func() {
			k := f.sub(s.or(s.shr64(power, 52), f64(0x1p52)), f64(0x1p52+1023))
			x = f.mul(f.fma(k, f64(math.Ln2), f.mul(ratio, p)), minusScale)
		})
		return x
	})
}
