package main

import "github.com/mmcloughlin/avo/operand"

// feistel is one pass of a feistel.Network over the values in dst.
func feistel() {
	r := newRoutine("feistel", "dst *uint64, n int, keys *[12]uint32, lowBits, lowMask, highMask uint64",
		shape{lanes: 4, outBytes: 8, streams: 6, held: 2})
	keys := r.elements("keys", 12, 4)
	lowBits, lowMask, highMask := r.argument("lowBits"), r.argument("lowMask"), r.argument("highMask")
	r.mapValues(func(s *stream) *vec {
		fold := func(x, multiplier *vec) (folded *vec) {
			product := s.mulWide(x, multiplier)
			s.together(func() { folded = s.xor(s.shr64(product, 32), product) })
			return folded
		}
		hash := func(x, key *vec) *vec { return fold(fold(s.xor(x, key), u64(philoxM0)), u64(philoxM1)) }
		x := inMemory(s.output())
		low, high := s.and(x, lowMask), s.shr64By(x, lowBits)
		for round := 0; round < len(keys); round += 2 {
			high = s.and(s.add64(high, hash(low, keys[round])), highMask)
			low = s.and(s.add64(low, hash(high, keys[round+1])), lowMask)
		}
		return s.or(s.shl64By(high, lowBits), low)
	})
}

// smallFeistel is a pass over all 256 numbers of the least network. A half has only 16 values there, so each
// round is a table of 16 bytes. The first routine makes those from four copies of each key.
func smallFeistel() {
	r := newRoutine("feistelTables", "dst *byte, words *uint32, n int", shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 3})
	r.mapValues(func(s *stream) (table *vec) {
		var hashes [4]*vec
		for i := range uint64(4) {
			hashes[i] = s.xor(s.words(), lanes64((4+i)<<32|i, (12+i)<<32|(8+i)))
		}
		for _, multiplier := range []uint32{philoxM0, philoxM1} { // the second puts the lanes back in order
			for i := range hashes {
				s.together(func() { hashes[i] = s.xor(s.products(hashes[i], multiplier)) })
			}
		}
		table = s.and(hashes[0], u32(15))
		for i := uint8(1); i < 4; i++ {
			table = s.or(table, s.shl32(s.and(hashes[i], u32(15)), 8*i))
		}
		return table
	})

	r = newRoutine("feistelBytes", "dst, words *byte, n int, table *byte", shape{lanes: 32, inBytes: 1, outBytes: 1, streams: 4, held: 1})
	r.mapValues(func(s *stream) *vec {
		nibbles := u32(0x0f0f0f0f)
		halves := []*vec{s.and(s.words(), nibbles), s.and(s.shr32(s.words(), 4), nibbles)}
		for round := range 12 {
			s.together(func() {
				hash := s.binary(lookUpOp, s.repeated(operand.Mem{Base: tablePointer, Disp: 16 * round}), halves[round%2])
				// x86 looks up by the low four bits of any byte below 128, and the sums stay below that.
				if halves[1-round%2] = s.add32(halves[1-round%2], hash); isa == neon || round >= 10 {
					halves[1-round%2] = s.and(halves[1-round%2], nibbles)
				}
			})
		}
		return s.or(s.shl32(halves[1], 4), halves[0])
	})
}
