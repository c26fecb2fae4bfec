package main

// Each routine in this file and its neighbours follows the sampler of the same
// name in package dist, operation by operation.

func topBits() {
	r := newRoutine("topBits", "dst *byte, size int, words *uint32, n int, shift uint64",
		shape{lanes: 4, inBytes: 4, streams: 4})
	shift := r.argument("shift")
	r.mapValues(func(s *stream) *vec { return s.shr64By(s.widenedWords(), shift) })
}

func uniform32() {
	r := newRoutine("uniform32", "dst *float32, words *uint32, n int, keep, add uint32, width, low, least, most float32",
		shape{lanes: 8, inBytes: 4, outBytes: 4, streams: 4})
	keep, add, stretch := r.argument("keep"), r.argument("add"), newStretch(r)
	r.mapValues(func(s *stream) *vec {
		f := s.singles()
		k := s.add32(s.and(s.shr32(s.words(), 8), keep), add)
		return stretch.apply(f, f.mul(s.int32ToFloat(k), f32(0x1p-24)))
	})
}

func uniform64() {
	// keep and add arrive shifted to where the 53 bits lie in the words.
	const parameters = "dst *float64, words *uint32, n int, keep, add uint64"
	layout := shape{lanes: 4, inBytes: 8, outBytes: 8, streams: 4}
	unit := func(r *routine) func(*stream) *vec {
		keep, add := r.argument("keep"), r.argument("add")
		// Adding to the low half alone leaves room for the carry that makes 1.
		r.once(func(s *stream) {
			s.store(s.and(keep, u64(1<<32-1)), *keep.home)
			s.store(s.or(add, f64(0x1p-12)), *add.home)
		})
		return func(s *stream) (u *vec) {
			s.together(func() {
				f, w := s.doubles(), s.words()
				high := f.sub(s.or(s.shr64(w, 32), f64(0x1p20)), f64(0x1p20+0x1p-12))
				u = f.add(high, s.add64(s.and(w, keep), add))
			})
			return u
		}
	}

	r := newRoutine("unit64", parameters, layout)
	r.mapValues(unit(r))

	r = newRoutine("uniform64", parameters+", width, low, least, most float64", layout)
	u, stretch := unit(r), newStretch(r)
	r.mapValues(func(s *stream) *vec { return stretch.apply(s.doubles(), u(s)) })
}

// A stretch maps the unit interval onto another.
type stretch struct{ width, low, least, most *vec }

func newStretch(r *routine) stretch {
	return stretch{r.argument("width"), r.argument("low"), r.argument("least"), r.argument("most")}
}

func (t stretch) apply(f floats, u *vec) *vec {
	return f.clamp(f.fma(u, t.width, t.low), t.least, t.most)
}

func intNarrow() {
	r := newRoutine("intNarrow", "dst *byte, size int, words *uint32, n int, low, span uint64",
		shape{lanes: 4, inBytes: 8, streams: 4})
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
		shape{lanes: 4, inBytes: 16, streams: 2})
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
