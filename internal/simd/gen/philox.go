package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	philoxM0 = 0xD2511F53
	philoxM1 = 0xCD9E8D57
)

// philox computes Philox4x32-10 for n blocks whose counter word 0 runs up from
// first. The caller folds the other counter words into the keys of the first
// three rounds, which saves a third of their work.
//
// Splitting products with one shuffle a half swaps the middle two of each four
// lanes. Words 0 and 1 always have them swapped and words 2 and 3 never, so the
// lanes of every xor match.
func philox() {
	r := newRoutine("philox", "dst *uint32, n int, first uint64, keys *[20]uint32",
		shape{lanes: 8, outBytes: 16, streams: 3, held: 2})
	build.Load(build.Param("keys"), tablePointer)
	var keys [20]*vec
	for i := 1; i < len(keys); i++ {
		keys[i] = r.broadcast(build.Param("keys").Dereference(tablePointer).Index(i), 4)
	}
	m0, m1 := u64(philoxM0), u64(philoxM1)

	// The products of round 1 grow by a constant from one group to the next.
	first, even, odd := r.argument("first"), r.slot(), r.slot()
	r.once(func(s *stream) {
		s.store(s.mulWide(s.add64(first, lanes64(0, 2, 1, 3)), m0), even)
		s.store(s.mulWide(s.add64(first, lanes64(4, 6, 5, 7)), m0), odd)
	})

	r.loop(func(s *stream) *vec {
		var c0, c1, c2, c3 *vec
		s.together(func() {
			step := u64(uint64(r.lanes) * philoxM0)
			evens, odds := s.advance(even, step, (*stream).add64), s.advance(odd, step, (*stream).add64)
			c2, c3 = s.xor(s.odds32(evens, odds), keys[1]), s.evens32(evens, odds)
		})
		s.together(func() {
			c0, c1 = s.philoxHalfRound(c2, m1, keys[2])
			c2 = s.xor(c3, keys[3])
		})
		for round := 2; round < 10; round++ {
			var next0, next1 *vec
			s.together(func() { next0, next1 = s.philoxHalfRound(c2, m1, s.xor(c1, keys[2*round])) })
			s.together(func() {
				mixed := keys[2*round+1]
				if round > 2 {
					mixed = s.xor(c3, mixed)
				}
				c2, c3 = s.philoxHalfRound(c0, m0, mixed)
			})
			c0, c1 = next0, next1
		}
		s.together(func() { s.storeBlocks(c0, c1, c2, c3, s.output()) })
		return nil
	})
}

// philoxHalfRound returns the high half of x·multiplier xored with mixed, and
// the low half.
func (s *stream) philoxHalfRound(x, multiplier, mixed *vec) (high, low *vec) {
	shifted := s.shr64(x, 32)
	evens, odds := s.mulWide(x, multiplier), s.mulWide(shifted, multiplier)
	return s.xor(s.odds32(evens, odds), mixed), s.evens32(evens, odds)
}

func (s *stream) storeBlocks(c0, c1, c2, c3 *vec, to operand.Mem) {
	const lowThenHigh, highThenLow = 0b11_10_01_00, 0b01_00_11_10
	front02, front13 := s.zipLow32(c0, c1), s.zipHigh32(c0, c1)
	back01, back23 := s.zipLow32(c2, c3), s.zipHigh32(c2, c3)
	s.store(s.lows64(front02, back01), to)
	s.store(s.shuffle32(front13, back01, lowThenHigh), to.Offset(vectorBytes))
	s.store(s.shuffle32(front02, back23, highThenLow), to.Offset(2*vectorBytes))
	s.store(s.highs64(front13, back23), to.Offset(3*vectorBytes))
}

// retry is philox.Retry. Each word has a 64-bit lane, whose high half is of no account.
func retry() {
	const keyStep0, keyStep1, tag = 0x9E3779B9, 0xBB67AE85, 1 << 30
	r := newRoutine("retry", "dst, words *uint32, n int, attempt uint32", shape{lanes: 4, inBytes: 16, outBytes: 16, streams: 2})
	attempt := r.argument("attempt")
	r.loop(func(s *stream) *vec {
		k0, c2 := s.wordPairs()
		k1, c0, c1, c3 := s.shr64(k0, 32), attempt, u64(tag), s.shr64(c2, 32)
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
			s.storeHalves(s.lows64(x, y), to, to.Offset(32))
			s.storeHalves(s.highs64(x, y), to.Offset(16), to.Offset(48))
		})
		return nil
	})
}
