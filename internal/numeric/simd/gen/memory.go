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
func (s *stream) wordPairs() (first, second *vec) { return s.pairsAt(s.input()) }

func (s *stream) pairsAt(at operand.Mem) (first, second *vec) {
	s.together(func() {
		even, odd := s.loadParts(apart(at, 32)), s.loadParts(apart(at.Offset(16), 32))
		first, second = s.lows64(even, odd), s.highs64(even, odd)
	})
	return first, second
}

// widened converts 32 bits of input for each 64-bit lane.
func (s *stream) widened(forX86, forNEON instruction) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		if to := r.claim(out); isa == neon {
			arm.printf("FMOVD %s, F%d", address(s.input()), number(to))
			forNEON(to, to)
		} else {
			forX86(s.input(), to)
		}
	})
	return out
}

// apart returns a place for each 128 bits of a vector.
func apart(first operand.Mem, gap int) (places []operand.Mem) {
	for i := range isa.parts() {
		places = append(places, first.Offset(i*gap))
	}
	return places
}

// loadParts loads each 128 bits of a vector from a place of their own.
func (s *stream) loadParts(places []operand.Mem) *vec {
	out := new(vec)
	s.record(func(r *registers) {
		register := r.claim(out)
		isa.move(places[0], register.AsX())
		for i, place := range places[1:] {
			if isa == avx2 {
				build.VINSERTI128(operand.U8(1), place, register, register)
			} else {
				build.VINSERTI32X4(operand.U8(i+1), place, register, register)
			}
		}
	})
	return out
}

// repeated loads the same 128 bits into each part.
func (s *stream) repeated(from operand.Mem) *vec {
	out := new(vec)
	load := each(func(ops ...operand.Op) { build.VBROADCASTI128(ops[0], ops[1]) }, build.VBROADCASTI32X4, func(ops ...operand.Op) { isa.move(ops[0], ops[1]) })
	s.record(func(r *registers) { load(from, r.claim(out)) })
	return out
}

func (s *stream) store(v *vec, to operand.Mem) {
	s.record(func(r *registers) { isa.move(r.load(v), to) }, v)
}

func (s *stream) storeParts(v *vec, places ...operand.Mem) {
	s.record(func(r *registers) {
		isa.move(r.load(v).AsX(), places[0])
		for i, place := range places[1:] {
			if isa == avx2 {
				build.VEXTRACTI128(operand.U8(1), r.load(v), place)
			} else {
				build.VEXTRACTI32X4(operand.U8(i+1), r.load(v), place)
			}
		}
	}, v)
}

// load reads memory at once, which may then be overwritten.
func (s *stream) load(from operand.Mem) *vec {
	out := new(vec)
	s.record(func(r *registers) { isa.move(from, r.claim(out)) })
	return out
}

// advance returns the value in slot and adds increment to it.
func (s *stream) advance(slot operand.Mem, increment *vec, add func(s *stream, a, b *vec) *vec) *vec {
	old := s.load(slot)
	s.store(add(s, old, increment), slot)
	return old
}

// A rowFinder says how a number in memory picks a
// table's row: its bits from shift up count rows, from first. On x86, offsetOf sets a register
// to that count times rowBytes, in units of scale.
type rowFinder struct {
	first, rowBytes int
	shift, scale    uint8
	offsetOf        func(float operand.Mem, offset reg.GPPhysical)
}

// byIndex is for numbers that are the indices themselves.
func byIndex(rowBytes int) rowFinder {
	return rowFinder{rowBytes: rowBytes, scale: 1, offsetOf: func(index operand.Mem, offset reg.GPPhysical) {
		build.IMUL3Q(operand.U8(rowBytes), index, offset)
	}}
}

// rows loads one table row for each lane, and returns the columns.
//
// Plain loads and a transpose are faster than gather instructions, and a
// separate pass is faster than reading lanes back from a vector just stored.
func (s *stream) rows(f rowFinder, numbers operand.Mem) (columns []*vec) {
	inPart, laneBytes := s.routine.lanes/isa.parts(), isa.bytes/s.routine.lanes
	s.together(func() {
		pieces := make([][]*vec, f.rowBytes/16) // by 16 bytes of a row, then by lane
		for lane := range inPart {
			s.record(func(*registers) {
				for part, float := range apart(numbers.Offset(lane*laneBytes), 16) {
					if isa == neon {
						arm.rowAddress(float, laneBytes, f.shift, f.rowBytes, scratch[part])
					} else {
						f.offsetOf(float, scratch[part])
					}
				}
			})
			for p := range pieces {
				places := apart(operand.Mem{Base: scratch[0], Disp: 16 * p}, 0)
				for part := range places {
					if isa != neon {
						places[part] = operand.Mem{Base: tablePointer, Disp: 16*p - f.first*f.rowBytes}.Idx(scratch[part], f.scale)
					}
				}
				pieces[p] = append(pieces[p], s.loadParts(places))
			}
		}
		for _, piece := range pieces {
			columns = append(columns, s.transpose(piece)...)
		}
	})
	return columns
}

// startRows comes before the loop. NEON's loads cannot reach back as far as row 0.
func (f rowFinder) startRows() {
	if isa == neon {
		isa.add(tablePointer, -f.first*f.rowBytes)
	}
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

// entries returns table[w&mask], where w starts each value. maskRegister holds the mask too.
func (s *stream) entries(w, mask *vec) *vec {
	out := new(vec)
	if isa == avx512 {
		index := s.and(w, mask)
		s.record(func(r *registers) {
			indices, all := r.load(index), r.claim(out)
			build.VPXORD(all, all, all) // so that it does not wait for what was there
			build.KXNORW(reg.K0, reg.K0, anyLanes)
			build.VPGATHERQQ(operand.Mem{Base: tablePointer, Index: indices, Scale: 8}, anyLanes, all)
		}, index)
		return out
	}
	s.record(func(r *registers) {
		all, one := r.claim(out), r.claim(new(vec))
		for lane := range s.routine.lanes {
			if isa == neon {
				arm.loadEntry(s.input().Offset(lane*s.routine.inBytes), all, lane)
				continue
			}
			build.MOVL(s.input().Offset(lane*s.routine.inBytes), scratch[0].As32())
			build.ANDQ(maskRegister, scratch[0])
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
		marks := operand.Mem{Base: redoPointer, Disp: s.index * s.routine.markBytes()}
		switch wide := isa.bytes/s.routine.lanes == 8; {
		case isa == neon:
			arm.storeSigns(r.load(mask), s.routine.lanes, marks)
		case isa == avx512 && wide:
			build.VPMOVQ2M(r.load(mask), anyLanes)
			build.KMOVB(anyLanes, marks)
		case isa == avx512:
			build.VPMOVD2M(r.load(mask), anyLanes)
			build.KMOVW(anyLanes, marks)
		case wide:
			build.VMOVMSKPD(r.load(mask), scratch[0].As32())
			build.MOVB(scratch[0].As8(), marks)
		default:
			build.VMOVMSKPS(r.load(mask), scratch[0].As32())
			build.MOVB(scratch[0].As8(), marks)
		}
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
			isa.jumpUnlessSize(size, smaller)
		}
		bytes := size * r.routine.lanes
		for i, v := range values {
			storeNarrowed(v, packed, size, operand.Mem{Base: dstPointer, Disp: i * bytes})
		}
		isa.add(dstPointer, len(values)*bytes)
		if size > 1 {
			isa.jumpUnlessSize(0, done)
			isa.label(smaller)
		}
	}
	isa.label(done)
}

func storeNarrowed(v reg.VecPhysical, packed reg.Register, size int, to operand.Mem) {
	if size == 8 {
		isa.move(v, to)
		return
	}
	if isa == neon {
		narrowOp(v, packed)
		for _, narrow := range map[int][]instruction{2: {narrow32Op}, 1: {narrow32Op, narrow16Op}}[size] {
			narrow(packed, packed)
		}
		arm.storeLow(packed, 2*size, to)
		return
	}
	if isa == avx512 {
		map[int]instruction{4: build.VPMOVQD, 2: build.VPMOVQW, 1: build.VPMOVQB}[size](v, to)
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
