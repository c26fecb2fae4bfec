package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// words returns the stream's input, for values of one or two words.
func (s *stream) words() *vec { return inMemory(s.input()) }

func (s *stream) input() operand.Mem {
	return operand.Mem{Base: wordsPointer, Disp: s.index * s.routine.lanes * s.routine.inBytes}
}

// wordPairs returns the first and the second 64 bits of four-word values.
func (s *stream) wordPairs() (first, second *vec) {
	s.together(func() {
		at := s.input()
		even, odd := s.halves(at, at.Offset(32)), s.halves(at.Offset(16), at.Offset(48))
		first, second = s.lows64(even, odd), s.highs64(even, odd)
	})
	return first, second
}

// widenedWords returns one word in each 64-bit lane.
func (s *stream) widenedWords() *vec {
	out := new(vec)
	s.record(func(r *registers) { build.VPMOVZXDQ(s.input(), r.claim(out)) })
	return out
}

// halves loads the two halves of a vector from separate places.
func (s *stream) halves(low, high operand.Mem) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		register := r.claim(out)
		build.VMOVDQU(low, register.AsX())
		build.VINSERTI128(operand.U8(1), high, register, register)
	})
	return out
}

func (s *stream) store(v *vec, to operand.Mem) {
	s.record(func(r *registers) { build.VMOVDQU(r.load(v), to) }, v)
}

func (s *stream) storeHalves(v *vec, low, high operand.Mem) {
	s.record(func(r *registers) {
		build.VMOVDQU(r.load(v).AsX(), low)
		build.VEXTRACTI128(operand.U8(1), r.load(v), high)
	}, v)
}

// load reads memory at once, which may then be overwritten.
func (s *stream) load(from operand.Mem) *vec {
	out := new(vec)
	s.record(func(r *registers) { build.VMOVDQU(from, r.claim(out)) })
	return out
}

// advance returns the value in slot and adds increment to it.
func (s *stream) advance(slot operand.Mem, increment *vec, add func(s *stream, a, b *vec) *vec) *vec {
	old := s.load(slot)
	s.store(add(s, old, increment), slot)
	return old
}

// rows loads one table row of rowBytes for each lane, and returns the columns. An
// earlier pass has left a float for each lane in the destination. offsetOf reads
// one and sets a register to its row's offset, counted from bias bytes before the
// table in units of scale.
//
// Plain loads and a transpose are faster than gather instructions, and a
// separate pass is faster than reading lanes back from a vector just stored.
func (s *stream) rows(bias, rowBytes int, scale uint8, offsetOf func(operand.Mem, reg.GPPhysical)) (columns []*vec) {
	half := s.routine.lanes / 2
	laneBytes := vectorBytes / s.routine.lanes
	s.together(func() {
		pieces := make([][]*vec, rowBytes/16) // by 16 bytes of a row, then by lane
		for lane := range half {
			s.record(func(*registers) {
				offsetOf(s.output().Offset(lane*laneBytes), scratch[0])
				offsetOf(s.output().Offset((lane+half)*laneBytes), scratch[1])
			})
			for p := range pieces {
				at := operand.Mem{Base: tablePointer, Disp: 16*p - bias}
				pieces[p] = append(pieces[p], s.halves(at.Idx(scratch[0], scale), at.Idx(scratch[1], scale)))
			}
		}
		for _, piece := range pieces {
			columns = append(columns, s.transpose(piece)...)
		}
	})
	return columns
}

// transpose works within each 128 bits, on two rows of 64-bit or four rows of
// 32-bit elements.
func (s *stream) transpose(rows []*vec) []*vec {
	if len(rows) == 2 {
		return []*vec{s.lows64(rows[0], rows[1]), s.highs64(rows[0], rows[1])}
	}
	a, b := s.zipLow32(rows[0], rows[1]), s.zipHigh32(rows[0], rows[1])
	c, d := s.zipLow32(rows[2], rows[3]), s.zipHigh32(rows[2], rows[3])
	return append(s.transpose([]*vec{a, c}), s.transpose([]*vec{b, d})...)
}

// entries returns table[w&mask] for the first word w of each value.
func (s *stream) entries(mask reg.Register) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		all, one := r.claim(out), r.claim(new(vec))
		for lane := range s.routine.lanes {
			build.MOVL(s.input().Offset(lane*s.routine.inBytes), scratch[0].As32())
			build.ANDQ(mask, scratch[0])
			entry := operand.Mem{Base: tablePointer, Index: scratch[0], Scale: 8}
			if lane == 0 {
				build.VMOVQ(entry, all.AsX())
				continue
			}
			build.VPBROADCASTQ(entry, one)
			build.VPBLENDD(operand.U8(3<<(2*lane)), one, all, all)
		}
	})
	return out
}

// redoWhere notes the lanes whose sign is set in mask as left to the Go code.
func (s *stream) redoWhere(mask *vec) {
	s.record(func(r *registers) {
		signs := build.VMOVMSKPD
		if s.routine.lanes == 8 {
			signs = build.VMOVMSKPS
		}
		signs(r.load(mask), scratch[0].As32())
		build.MOVB(scratch[0].As8(), operand.Mem{Base: redoPointer, Disp: s.index})
	}, mask)
}

// storeIntegers writes the 64-bit lanes of results as integers of the size that
// the caller asked for, and advances the destination.
func storeIntegers(r *registers, results []*vec) {
	var values []reg.VecPhysical
	for _, v := range results {
		values = append(values, r.load(v))
	}
	packed := r.claim(new(vec)).AsX()
	done := r.routine.label("stored")
	for _, size := range []int{8, 4, 2, 1} {
		smaller := r.routine.label("smaller")
		if size > 1 {
			build.CMPQ(sizeRegister, operand.U8(size))
			build.JNE(operand.LabelRef(smaller))
		}
		bytes := size * r.routine.lanes
		for i, v := range values {
			storeNarrowed(v, packed, size, operand.Mem{Base: dstPointer, Disp: i * bytes})
		}
		build.ADDQ(operand.U32(len(values)*bytes), dstPointer)
		if size > 1 {
			build.JMP(operand.LabelRef(done))
			build.Label(smaller)
		}
	}
	build.Label(done)
}

func storeNarrowed(v reg.VecPhysical, packed reg.Register, size int, to operand.Mem) {
	if size == 8 {
		build.VMOVDQU(v, to)
		return
	}
	build.VEXTRACTI128(operand.U8(1), v, packed)
	build.VSHUFPS(operand.U8(0b10_00_10_00), packed, v.AsX(), packed)
	switch size {
	case 4:
		build.VMOVDQU(packed, to)
	case 2:
		build.VPSHUFB(*u64(0x0d0c_0908_0504_0100).home, packed, packed)
		build.VMOVQ(packed, to)
	case 1:
		build.VPSHUFB(*u32(0x0c_08_04_00).home, packed, packed)
		build.VMOVD(packed, to)
	}
}
