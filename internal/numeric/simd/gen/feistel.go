package main

// feistel is one pass of a feistel.Network over the values in dst.
func feistel() {
	r := newRoutine("feistel", "dst *uint64, n int, keys *[12]uint32, lowBits, lowMask, highMask uint64",
		shape{lanes: 4, outBytes: 8, streams: 4, held: 2})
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
