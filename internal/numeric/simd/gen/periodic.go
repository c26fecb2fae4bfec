package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// periodics emits the routines for Sobol points. Uniforms in [0, 1) cost so little
// that storing the words between the two steps would double their time.
func periodics() {
	periodic("xorPeriodic", "uint32", 4, func(_ *stream, w *vec) *vec { return w })
	periodic("periodicUnit32", "float32", 4, func(s *stream, w *vec) *vec { return s.unit32(s.shr32(w, 8)) })
	periodic("periodicUnit64", "float64", 8, func(s *stream, w *vec) *vec { return s.unit64(w, f64(0x1p-12)) })
	periodic("periodicShort64", "float64", 8, func(s *stream, w *vec) *vec {
		return s.doubles().sub(s.or(s.shr64(w, 12), f64(1)), f64(1))
	})
}

func periodic(name, element string, size int, convert func(s *stream, w *vec) *vec) {
	r := newRoutine(name, "dst *"+element+", words *uint32, n int, table *uint32, period, phase, longStep, shortStep int",
		shape{lanes: isa.bytes / size, inBytes: size, outBytes: size, streams: 8, held: 4})
	phase := maskRegister
	r.load("phase", phase)
	r.afterTurn = func(vectors int) {
		step := "longStep"
		if vectors == 1 {
			step = "shortStep"
		}
		build.ADDQ(r.parameter(step).Addr, phase)
		build.MOVQ(phase, scratch[0])
		build.SUBQ(r.parameter("period").Addr, scratch[0])
		build.CMOVQCC(scratch[0], phase)
	}
	r.loop(func(s *stream) *vec {
		repeated := operand.Mem{Base: tablePointer, Index: phase, Scale: 1, Disp: s.index * isa.bytes}
		s.together(func() { s.store(convert(s, s.xor(s.words(), inMemory(repeated))), s.output()) })
		return nil
	})
}

// sobolBlocks makes a whole block a turn: the four rows of the pattern in words, each xored with the
// row in table. It then moves that on by the step for the next block's number.
func sobolBlocks() {
	const rows, rowBytes = 4, 256
	r := newRoutine("sobolBlocks32", "dst *float32, words *uint32, n int, table, steps *uint32, block uint64",
		shape{lanes: 1, outBytes: rows * rowBytes, streams: rowBytes / isa.bytes, banked: true, held: 1})
	steps, block, step := redoPointer, maskRegister, scratch[0]
	r.load("steps", steps)
	r.load("block", block)
	r.afterTurn = func(int) {
		build.INCQ(block)
		build.BSFQ(block, step)
		build.SHLQ(operand.U8(8), step)
	}
	r.afterTurn(1)
	r.loop(func(s *stream) *vec {
		own := operand.Mem{Base: tablePointer, Disp: s.index * isa.bytes}
		first := s.load(own)
		for row := range rows {
			s.together(func() {
				at := row*rowBytes + s.index*isa.bytes
				w := s.xor(first, inMemory(operand.Mem{Base: wordsPointer, Disp: at}))
				s.store(s.unit32(s.shr32(w, 8)), operand.Mem{Base: dstPointer, Disp: at})
			})
		}
		s.together(func() {
			s.store(s.xor(first, inMemory(operand.Mem{Base: steps, Index: step, Scale: 1, Disp: own.Disp})), own)
		})
		return nil
	})
}
