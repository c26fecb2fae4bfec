package main

const (
	philoxM0 = 0xD2511F53
	philoxM1 = 0xCD9E8D57
)

// philox computes Philox4x32-10 for n blocks whose counter word 0 runs up from
// first. The caller folds the other counter words into the keys of the first
// three rounds, which saves a third of their work.
//
// On x86, splitting products with one shuffle a half swaps the middle two of each four
// lanes. Words 0 and 1 always have them swapped and words 2 and 3 never, so the
// lanes of every xor match.
func philox() {
	r := newRoutine("philox", "dst *uint32, n int, first uint64, keys *[20]uint32",
		shape{lanes: 8, outBytes: 16, streams: 3, held: 2})
	keys := r.elements("keys", 20, 4)

	// The products of round 1 grow by a constant from one group to the next. Each store
	// takes one block from each 128 bits, so neighbouring blocks go to neighbouring parts.
	first, even, odd := r.argument("first"), isa.slot(), isa.slot()
	r.once(func(s *stream) {
		parts, offsets := uint64(isa.parts()), []uint64(nil)
		for part := range parts {
			offsets = append(offsets, part, parts+part)
		}
		counters := s.add64(first, lanes64(offsets...))
		s.store(s.mulWide(counters, u64(philoxM0)), even)
		s.store(s.mulWide(s.add64(counters, u64(2*parts)), u64(philoxM0)), odd)
	})

	r.loop(func(s *stream) *vec {
		var c0, c1, c2, c3 *vec
		s.together(func() {
			step := u64(uint64(r.lanes) * philoxM0)
			evens, odds := s.advance(even, step, (*stream).add64), s.advance(odd, step, (*stream).add64)
			c2, c3 = s.xor(s.odds32(evens, odds), keys[1]), s.evens32(evens, odds)
		})
		s.together(func() {
			c0, c1 = s.products(c2, philoxM1)
			c0, c2 = s.xor(c0, keys[2]), s.xor(c3, keys[3])
		})
		for round := 2; round < 10; round++ {
			var next0, next1 *vec
			s.together(func() {
				next0, next1 = s.products(c2, philoxM1)
				next0 = s.xor3(next0, c1, keys[2*round])
			})
			s.together(func() {
				high, low := s.products(c0, philoxM0)
				if round > 2 {
					c2, c3 = s.xor3(high, c3, keys[2*round+1]), low
				} else {
					c2, c3 = s.xor(high, keys[2*round+1]), low
				}
			})
			c0, c1 = next0, next1
		}
		s.together(func() {
			for i, v := range s.blocks(c0, c1, c2, c3) {
				s.store(v, s.output().Offset(i*isa.bytes))
			}
		})
		return nil
	})
}

// products returns the halves of x·multiplier.
func (s *stream) products(x *vec, multiplier uint32) (high, low *vec) {
	var some, others *vec
	if m := u32(multiplier); isa == neon {
		some, others = s.binary(mulFrontOp, x, m), s.binary(mulBackOp, x, m)
	} else {
		shifted := s.shr64(x, 32)
		some, others = s.mulWide(x, m), s.mulWide(shifted, m)
	}
	return s.odds32(some, others), s.evens32(some, others)
}

// blocks puts the four words of each block together.
func (s *stream) blocks(c0, c1, c2, c3 *vec) []*vec {
	const lowThenHigh, highThenLow = 0b11_10_01_00, 0b01_00_11_10
	if isa == neon {
		return s.transpose([]*vec{c0, c1, c2, c3})
	}
	front02, front13 := s.zipLow32(c0, c1), s.zipHigh32(c0, c1)
	back01, back23 := s.zipLow32(c2, c3), s.zipHigh32(c2, c3)
	return []*vec{
		s.lows64(front02, back01), s.shuffle32(front13, back01, lowThenHigh),
		s.shuffle32(front02, back23, highThenLow), s.highs64(front13, back23),
	}
}

// keyed is philox.Block with a key and a high counter for each block. Each word has a 64-bit lane, whose high half is of no account.
func keyed() {
	const keyStep0, keyStep1 = 0x9E3779B9, 0xBB67AE85
	r := newRoutine("keyed", "dst, words *uint32, n int, counter0, counter1 uint32", shape{lanes: 4, inBytes: 16, outBytes: 16, streams: 2})
	counter0, counter1 := r.argument("counter0"), r.argument("counter1")
	r.loop(func(s *stream) *vec {
		k0, c2 := s.wordPairs()
		k1, c0, c1, c3 := s.shr64(k0, 32), counter0, counter1, s.shr64(c2, 32)
		for round := range 10 {
			if round > 0 {
				k0, k1 = s.add32(k0, u64(keyStep0)), s.add32(k1, u64(keyStep1))
			}
			s.together(func() {
				mixed0, mixed1 := s.xor(c1, k0), s.xor(c3, k1)
				c3, c1 = s.mulWide(c0, u64(philoxM0)), s.mulWide(c2, u64(philoxM1))
				c0, c2 = s.xor(s.shr64(c1, 32), mixed0), s.xor(s.shr64(c3, 32), mixed1)
			})
		}
		s.together(func() {
			x, y, to := s.join(c0, s.shl64(c1, 32)), s.join(c2, s.shl64(c3, 32)), s.output()
			s.storeParts(s.lows64(x, y), apart(to, 32)...)
			s.storeParts(s.highs64(x, y), apart(to.Offset(16), 32)...)
		})
		return nil
	})
}
