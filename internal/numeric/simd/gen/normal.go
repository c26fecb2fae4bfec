package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Each normal takes two passes. The first leaves the tail's probability in dst.

func (s *stream) tail32(w *vec) *vec {
	return s.singles().add(s.int32ToFloat(s.xor(s.sar32(w, 31), w)), f32(0.5))
}

func (s *stream) tail64(w *vec) *vec {
	tail := s.xor(s.less64(w, u64(0)), w)
	if isa == avx2 {
		return s.doubles().add(s.uint64ToFloat(tail, 0), f64(0.5))
	}
	return s.doubles().add(s.int64ToFloat(tail), f64(0.5))
}

var tailShape64 = shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 4, held: 5}

func normal32() {
	r := newRoutine("normalTails32", "dst *float32, words *uint32, n int",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 1})
	r.mapValues(func(s *stream) *vec { return s.tail32(s.words()) })

	r = newRoutine("normal32", "dst *float32, words *uint32, n int, table *float32, mean, sd float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 2, held: 5})
	mean, sd := r.argument("mean"), r.argument("sd")
	finder := rowFinder{first: 126 << 4, rowBytes: 16, shift: 19, scale: 2, offsetOf: func(tail operand.Mem, offset reg.GPPhysical) {
		build.MOVWLZX(tail.Offset(2), offset.As32())
		build.ANDL(operand.I8(-8), offset.As32())
	}}
	finder.startRows()
	r.mapValues(func(s *stream) *vec {
		f := s.singles()
		t := f.sub(s.or(s.and(inMemory(s.output()), u32(1<<19-1)), f32(1)), f32(1))
		return f.fma(s.xor(f.horner(t, s.rows(finder, s.output())...), s.and(s.words(), u32(1<<31))), sd, mean)
	})
}

func normal64() {
	const rowBytes, shift = 48, 46
	r := newRoutine("normalTails64", "dst *float64, words *uint32, n int", tailShape64)
	r.mapValues(func(s *stream) *vec { return s.tail64(s.words()) })

	r = newRoutine("normal64", "dst *float64, words *uint32, n int, table *float64, mean, sd float64",
		shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 2, held: 3})
	mean, sd := r.argument("mean"), r.argument("sd")
	finder := rowFinder{first: 1022 << 6, rowBytes: rowBytes, shift: shift, scale: 1, offsetOf: func(tail operand.Mem, offset reg.GPPhysical) {
		build.MOVL(tail.Offset(4), offset.As32())
		build.SHRL(operand.U8(shift-32), offset.As32())
		build.IMUL3L(operand.U8(rowBytes), offset.As32(), offset.As32())
	}}
	finder.startRows()
	r.mapValues(func(s *stream) *vec {
		f := s.doubles()
		t := f.sub(s.or(s.and(inMemory(s.output()), u64(1<<shift-1)), f64(1)), f64(1))
		return f.fma(s.xor(f.horner(t, s.rows(finder, s.output())...), s.and(s.words(), u64(1<<63))), sd, mean)
	})
}
