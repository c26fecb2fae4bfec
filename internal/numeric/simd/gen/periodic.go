package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// periodics emits the routines for Sobol points. Uniforms in [0, 1) cost so little
// that storing the words between the two steps would double their time.
func periodics() {
	periodic("xorPeriodic", "uint32", 4, func(_ *stream, w *vec) *vec { return w })
	periodic("periodicUnit32", "float32", 4, func(s *stream, w *vec) *vec { return s.unit32(s.shr32(w, 8)) })
	periodic("periodicUnit64", "float64", 8, func(s *stream, w *vec) *vec { return s.unit64(w, nil) })
	periodic("periodicShort64", "float64", 8, func(s *stream, w *vec) *vec {
		return s.doubles().sub(s.or(s.shr64(w, 12), f64(1)), f64(1))
	})
}

func periodic(name, element string, size int, convert func(s *stream, w *vec) *vec) {
	r := newRoutine(name, "dst *"+element+", words *uint32, n int, table *uint32, period, phase, longStep, shortStep int",
		shape{lanes: 32 / size, inBytes: size, outBytes: size, streams: 256 / isa.bytes, held: 4})
	phase := maskRegister
	r.load("phase", phase)
	r.afterTurn = func(vectors int) {
		step := "longStep"
		if vectors == 1 {
			step = "shortStep"
		}
		if isa == neon {
			r.load(step, scratch[0])
			r.load("period", scratch[1])
			arm.printf("ADD %s, %s", general(scratch[0]), general(phase))
			arm.printf("SUBS %s, %s, %s", general(scratch[1]), general(phase), general(scratch[0]))
			arm.printf("CSEL HS, %s, %s, %[2]s", general(scratch[0]), general(phase))
			return
		}
		build.ADDQ(r.parameter(step).Addr, phase)
		build.MOVQ(phase, scratch[0])
		build.SUBQ(r.parameter("period").Addr, scratch[0])
		build.CMOVQCC(scratch[0], phase)
	}
	r.loop(func(s *stream) *vec {
		repeated := s.sumOf(tablePointer, phase).Offset(s.index * isa.bytes)
		s.together(func() { s.store(convert(s, s.xor(s.words(), inMemory(repeated))), s.output()) })
		return nil
	})
}

// sobolBlocks makes a whole block a turn: the four rows of the pattern in words, each xored with the
// row in table. It then moves that on by the step for the next block's number.
func sobolBlocks() {
	const rows, rowBytes = 4, 256
	r := newRoutine("sobolBlocks32", "dst *float32, words *uint32, n int, table, steps *uint32, block uint64",
		shape{lanes: 1, outBytes: rows * rowBytes, streams: rowBytes / avx2.bytes, banked: true, held: 1})
	steps, block, step := redoPointer, maskRegister, scratch[0]
	r.load("steps", steps)
	r.load("block", block)
	r.afterTurn = func(int) {
		if isa == neon {
			isa.add(block, 1)
			arm.printf("RBIT %s, %s", general(block), general(step))
			arm.printf("CLZ %s, %[1]s", general(step))
			arm.printf("LSL $8, %s", general(step))
			return
		}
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
		next := s.sumOf(steps, step).Offset(own.Disp)
		s.together(func() { s.store(s.xor(first, inMemory(next)), own) })
		return nil
	})
}

// sumOf returns the place at the sum of two registers. NEON cannot add a displacement too, so there the sum takes a register.
func (s *stream) sumOf(base, index reg.Register) operand.Mem {
	if isa != neon {
		return operand.Mem{Base: base, Index: index, Scale: 1}
	}
	s.forAll(func(*registers) { arm.printf("ADD %s, %s, %s", general(base), general(index), general(scratch[3])) })
	return operand.Mem{Base: scratch[3]}
}
