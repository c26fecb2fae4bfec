package main

// Each routine in this file and its neighbours follows the sampler of the same
// name in package dist, operation by operation.

func topBits() {
	r := newRoutine("topBits", "dst *byte, size int, words *uint32, n int, shift uint64",
		shape{lanes: 4, inBytes: 4, streams: 4, held: 1})
	shift := r.argument("shift")
	r.mapValues(func(s *stream) *vec { return s.shr64By(s.widenedWords(), shift) })
}

func uniform32() {
	uniform("32", shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4, held: 7}, (*stream).singles,
		func(_ *routine, keep, add *vec) func(floats) *vec {
			return func(f floats) *vec {
				return f.mul(f.int32ToFloat(f.add32(f.and(f.shr32(f.words(), 8), keep), add)), f32(0x1p-24))
			}
		})
}

// uniform64 takes keep and add shifted to where the 53 bits lie in the words.
func uniform64() {
	uniform("64", shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 4, held: 8}, (*stream).doubles,
		func(r *routine, keep, add *vec) func(floats) *vec {
			// Adding to the low half alone leaves room for the carry that makes 1.
			r.once(func(s *stream) {
				s.store(s.and(keep, u64(1<<32-1)), *keep.home)
				s.store(s.or(add, f64(0x1p-12)), *add.home)
			})
			return func(f floats) (u *vec) {
				f.together(func() {
					w := f.words()
					high := f.sub(f.or(f.shr64(w, 32), f64(0x1p20)), f64(0x1p20+0x1p-12))
					u = f.add(high, f.add64(f.and(w, keep), add))
				})
				return u
			}
		})
}

// uniform emits one routine for the unit interval and one for any other.
func uniform(bits string, layout shape, precision func(*stream) floats,
	prepare func(r *routine, keep, add *vec) (unit func(floats) *vec),
) {
	parameters := "dst *float" + bits + ", words *uint32, n int, keep, add uint" + bits
	r := newRoutine("unit"+bits, parameters, layout)
	unit := prepare(r, r.argument("keep"), r.argument("add"))
	r.mapValues(func(s *stream) *vec { return unit(precision(s)) })

	r = newRoutine("uniform"+bits, parameters+", width, low, least, most float"+bits, layout)
	unit = prepare(r, r.argument("keep"), r.argument("add"))
	width, low, least, most := r.argument("width"), r.argument("low"), r.argument("least"), r.argument("most")
	r.mapValues(func(s *stream) *vec {
		f := precision(s)
		return f.clamp(f.fma(unit(f), width, low), least, most)
	})
}

func intNarrow() {
	r := newRoutine("intNarrow", "dst *byte, size int, words *uint32, n int, low, span uint64",
		shape{lanes: 4, inBytes: 8, streams: 6, held: 2})
	low, span := r.argument("low"), r.argument("span")
	r.mapValues(func(s *stream) *vec {
		w := s.words()
		top := s.mulWide(s.shr64(w, 32), span)
		return s.add64(s.shr64(s.add64(top, s.shr64(s.mulWide(w, span), 32)), 32), low)
	})
}

// intWide multiplies four 32-bit limbs by two, as at school, and keeps the top two.
func intWide() {
	r := newRoutine("intWide", "dst *byte, size int, words *uint32, n int, low, span, spanHigh uint64",
		shape{lanes: 4, inBytes: 16, streams: 2, held: 2})
	low, span, spanHigh := r.argument("low"), r.argument("span"), r.argument("spanHigh")
	r.mapValues(func(s *stream) *vec {
		first, second := s.wordPairs()
		limbs := []*vec{first, s.shr64(first, 32), second, s.shr64(second, 32)}
		lowRow := s.mulWide(limbs[0], span)
		var highRow *vec
		for i, limb := range limbs {
			digit := s.shr64(lowRow, 32)
			if i+1 < len(limbs) {
				lowRow = s.add64(s.mulWide(limbs[i+1], span), digit)
				digit = s.and(lowRow, u64(1<<32-1))
			}
			if i > 0 {
				digit = s.add64(digit, s.shr64(highRow, 32))
			}
			highRow = s.add64(s.mulWide(limb, spanHigh), digit)
		}
		return s.add64(highRow, low)
	})
}
